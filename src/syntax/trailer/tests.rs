//! The trailer grammar, on single entries.

use crate::model::{Entry, Syntax, TrailerFault};
use crate::syntax::parse;

fn with_entry<T>(text: &str, ask: impl Fn(&Entry) -> T) -> T {
    let changelog = parse(Syntax::Markdown, text, &[]);
    ask(changelog.entries().next().unwrap())
}

fn trailer(text: &str) -> Option<&str> {
    with_entry(text, |entry| Some(&text[entry.trailer()?.span]))
}

fn fault(text: &str) -> Option<TrailerFault> {
    with_entry(text, |entry| entry.trailer().unwrap().fault)
}

#[test]
fn citations_at_the_end_are_the_trailer() {
    assert_eq!(trailer("- Fix it (#1, #2, @a)."), Some("(#1, #2, @a)"));
    assert_eq!(trailer("- Fix it by @a in #1"), Some("by @a in #1"));
    assert_eq!(trailer("- Fix it, closes #1"), Some(", closes #1"));
    assert_eq!(trailer("- Fix it (#1) (#2)"), Some("(#1) (#2)"));
    assert_eq!(trailer("- Fix it (#1) <!-- why -->"), Some("(#1)"));
}

#[test]
fn citations_in_the_sentence_are_not() {
    assert_eq!(trailer("- Fixes #1 on Windows"), None);
    assert_eq!(trailer("- Fix it (as the guide says in #1)"), None);
    assert_eq!(trailer("- Allow a mention of @all"), None);
    assert_eq!(trailer("- Revert #1 (#2, @a)"), Some("(#2, @a)"));
}

#[test]
fn references_may_lead_the_text() {
    let text = "- #1, #2: Fix it";
    let parts = with_entry(text, |entry| {
        (&text[entry.lead.unwrap()], &text[entry.text])
    });
    assert_eq!(parts, ("#1, #2: ", "Fix it"));
}

#[test]
fn the_fullest_trailer_is_the_entrys_own() {
    assert_eq!(trailer("- A (#1)\n  - b (#2)"), Some("(#1)"));
    assert_eq!(trailer("- A (#1)\n  - b (#2, @a)"), Some("(#2, @a)"));
}

#[test]
fn only_references_and_then_authors_are_a_list() {
    let is_list = |text| with_entry(text, |entry| entry.trailer().unwrap().listed);
    assert!(is_list("- A (#1 #2, @a)"));
    assert!(!is_list("- A (@a, #1)"));
    assert!(!is_list("- A (#1, thanks @a)"));
}

#[test]
fn each_kind_of_damage_is_named() {
    assert_eq!(fault("- A (#1, @a)"), None);
    assert_eq!(fault("- A (#1, @a"), Some(TrailerFault::Unclosed));
    assert_eq!(fault("- A ((#1)"), Some(TrailerFault::Unclosed));
    assert_eq!(fault("- A (#1,"), Some(TrailerFault::CutOff));
    assert_eq!(fault("- A (#1))"), Some(TrailerFault::StrayParenthesis));
    let spaced = "- A ([#1] (https://example.org/a/b/pull/1))";
    assert_eq!(fault(spaced), Some(TrailerFault::BrokenLink));
}

#[test]
fn a_parenthesis_of_the_sentence_is_no_damage() {
    for said in [
        ":(", r":\(", ";-(", "=(", ":'(", "(", r"\(", "call(", "(#9) :(",
    ] {
        let text = format!("- Fails on {said} #1");
        assert_eq!((trailer(&text), fault(&text)), (Some("#1"), None), "{text}");
    }
    assert_eq!(trailer("- It works (#1) :)"), None);
    assert_eq!(trailer("- It works ( #1 )"), Some("( #1 )"));
}

#[test]
fn a_tag_is_split_into_its_names() {
    let text = "- A (#1, @a) [SIG API Machinery, Apps and Node]";
    let names: Vec<&str> = with_entry(text, |entry| {
        let tag = entry.trailer().unwrap().tag.as_ref().unwrap();
        tag.names.iter().map(|&name| &text[name]).collect()
    });
    assert_eq!(names, ["API Machinery", "Apps", "Node"]);
}

#[test]
fn a_trailers_words_are_not_prose() {
    let text = "- Fix it (thanks @a)\n  - and more (see #2)";
    let changelog = parse(Syntax::Markdown, text, &[]);
    let prose: String = changelog.prose.iter().map(|&span| &text[span]).collect();
    assert_eq!(prose, "Fix it \n  - and more ");
}
