//! Reads the editor's messages. lsp-server's own loop ends at the first one that is malformed.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, sync_channel};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

/// More messages than this wait in the pipe, where they take none of our memory.
const QUEUE_LENGTH: usize = 16;

const HEADER: &[u8] = b"Content-Length";

/// A message that is not JSON-RPC.
pub(super) struct Unreadable;

pub(super) fn listen(input: impl Read + Send + 'static) -> Receiver<Result<Message, Unreadable>> {
    let (sender, receiver) = sync_channel(QUEUE_LENGTH);
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        let mut consumed: &[u8] = b"";
        loop {
            let read = match Message::read(&mut consumed.chain(&mut input)) {
                Ok(Some(message)) => Ok(message),
                Err(error) if error.kind() == ErrorKind::InvalidData => Err(Unreadable),
                Ok(None) | Err(_) => return,
            };
            consumed = if read.is_ok() { b"" } else { HEADER };
            if sender.send(read).is_err() || !skip_past(&mut input, consumed) {
                return;
            }
        }
    });
    receiver
}

/// Reads to the end of the next `wanted`. After a bad header, only that finds the next message.
fn skip_past(input: &mut impl BufRead, wanted: &[u8]) -> bool {
    let (mut bytes, mut matched) = (input.bytes(), 0);
    while matched < wanted.len() {
        let Some(Ok(byte)) = bytes.next() else {
            return false;
        };
        matched = if byte == wanted[matched] {
            matched + 1
        } else {
            usize::from(byte == wanted[0])
        };
    }
    true
}

/// Answers a message that has no id to answer to, which lsp-server's types cannot express.
pub(super) fn refuse(output: &mut impl Write) -> io::Result<()> {
    let error = json!({"code": ErrorCode::ParseError as i32, "message": "not a JSON-RPC message"});
    let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
