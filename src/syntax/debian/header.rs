//! The header of a Debian stanza: `package (version) distribution; urgency=medium`.

use crate::model::HeaderFault;

/// A line that was meant as a header, whether or not dpkg reads it as one.
#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    pub package: &'a str,
    pub version: &'a str,
    /// All that follows the version's parenthesis.
    pub rest: &'a str,
}

impl<'a> Header<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        let (package, rest) = line.split_once('(')?;
        let package = package.strip_suffix(' ').unwrap_or(package);
        let (version, rest) = rest.split_once(')')?;
        let is_name_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"-+._".contains(&byte);
        let is_name = package.starts_with(|c: char| c.is_ascii_alphanumeric())
            && package.bytes().all(is_name_byte);
        let is_version = version.contains(|c: char| c.is_ascii_digit()) && !version.contains(' ');
        (is_name && is_version).then_some(Self {
            package,
            version,
            rest,
        })
    }

    pub fn fault(self) -> Option<HeaderFault> {
        let Some((distributions, options)) = self.rest.split_once(';') else {
            return Some(HeaderFault::DebianNoSemicolon);
        };
        if distributions.trim().is_empty() || !distributions.starts_with([' ', '\t']) {
            return Some(HeaderFault::DebianNoDistribution);
        }
        let are_options = options.trim().is_empty() || options.split(',').all(is_option);
        (!are_options).then_some(HeaderFault::DebianOptions)
    }
}

fn is_option(option: &str) -> bool {
    let pair = option.trim().split_once('=');
    pair.is_some_and(|(key, value)| !key.contains(' ') && !value.is_empty())
}
