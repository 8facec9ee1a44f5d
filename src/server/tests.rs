//! What the program itself cannot be made to do: panic.

use std::io::Cursor;

use lsp_server::{Message, Notification, Request};
use serde_json::json;

use super::serve;
use crate::engine::Linter;
use crate::lint::{File, Lint, Report};
use crate::model::{Group, Level, Meta};

struct Buggy;

impl Lint for Buggy {
    fn meta(&self) -> Meta {
        Meta::new("buggy", Group::Custom, Level::Error, "It panics.")
    }

    fn check(&self, file: &File, _: &mut Report) {
        assert!(!file.text.contains("boom"));
    }
}

#[test]
fn a_panic_in_one_document_leaves_the_others_served() {
    let open = |name: &str, text: &str| {
        let uri = format!("file:///nowhere/{name}");
        let item = json!({"uri": uri, "languageId": "markdown", "version": 1, "text": text});
        let params = json!({"textDocument": item});
        Message::from(Notification::new("textDocument/didOpen".into(), params))
    };
    let mut input = Vec::new();
    for message in [
        Request::new(1.into(), "initialize".into(), json!({})).into(),
        open("CHANGELOG.md", "- It went boom.\n"),
        open("NEWS.md", "- It occured.\n"),
        Request::new(2.into(), "shutdown".into(), ()).into(),
    ] {
        message.write(&mut input).unwrap();
    }
    let linter = Linter::with_lints(vec![Box::new(Buggy)]).unwrap();
    let mut output = Vec::new();
    assert!(serve(linter, Cursor::new(input), &mut output).unwrap());
    let output = String::from_utf8(output).unwrap();
    assert_eq!(output.matches("a bug stopped").count(), 1, "{output}");
    assert!(output.contains("`occured` is misspelt"), "{output}");
}
