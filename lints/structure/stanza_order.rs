//! A stanza of a package changelog that is dated later than the one above it.

use crate::lint::prelude::*;
use crate::text::List;

pub struct StanzaOrder;

impl Lint for StanzaOrder {
    fn meta(&self) -> Meta {
        Meta::new(
            "stanza-order",
            Group::Structure,
            Level::Error,
            include_str!("stanza_order.md"),
        )
    }

    fn check(&self, file: &File, report: &mut Report) {
        let compared = match file.syntax() {
            Syntax::Rpm | Syntax::Opensuse => usize::MAX,
            Syntax::Debian => 1,
            _ => return,
        };
        let dates: Vec<Date> = file
            .releases()
            .iter()
            .filter_map(|release| release.date)
            .collect();
        for pair in dates.windows(2).take(compared) {
            let rises = |as_rpm| {
                let [upper, lower] =
                    [pair[0], pair[1]].map(|date| date.instant(offset(file, &date, as_rpm)?));
                upper.zip(lower).is_some_and(|(upper, lower)| upper < lower)
            };
            let finding = if rises(false) {
                report
                    .at(
                        pair[1].span,
                        "this stanza is dated later than the one above it",
                    )
                    .help("the newest goes first")
            } else if file.syntax() == Syntax::Rpm && rises(true) {
                report
                    .at(pair[1].span, "the order is right, but rpm will reject it, as it takes these zones for UTC")
                    .help("write both times in UTC")
            } else {
                continue;
            };
            finding.label(pair[0].span, "the stanza above");
        }
    }
}

static ZONES: List = List::new(include_str!("../../data/zones.txt"));

/// Seconds east of UTC: in truth, or as rpm has it.
fn offset(file: &File, date: &Date, as_rpm: bool) -> Option<i32> {
    let Some(zone) = date.zone.map(|zone| file.text(zone)) else {
        return Some(0);
    };
    if let Ok(number) = zone.parse::<i16>() {
        return Some(i32::from(number / 100) * 3600 + i32::from(number % 100) * 60);
    }
    match ZONES
        .get(zone)
        .map(|known| known.split_once(' ').unwrap_or((known, "")))
    {
        None | Some((_, "unknown")) if as_rpm => Some(0),
        known => Some(known?.0.parse::<i32>().ok()? * 3600),
    }
}
