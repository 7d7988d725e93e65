//! Items that a vendor sells for less than a vendor pays.

use shardwright_content::{Diagnostic, Market, MoneyPump, codes};

use super::Survey;

pub(super) fn check(survey: &Survey) -> Vec<Diagnostic> {
    let pumps = Market::new(survey.content).money_pumps();
    pumps.iter().map(report).collect()
}

fn report(pump: &MoneyPump) -> Diagnostic {
    let item = &pump.item.key;
    let seller = &pump.seller.vendor.key;
    let buyer = &pump.buyer.vendor.key;
    let MoneyPump { cost, proceeds, .. } = pump;
    let message = if seller == buyer {
        format!("`{seller}` sells `{item}` for {cost} gold, and buys it back for {proceeds}")
    } else {
        format!("`{seller}` sells `{item}` for {cost} gold, and `{buyer}` pays {proceeds} for it")
    };
    Diagnostic::new(codes::MONEY_PUMP, pump.buyer.span, message)
        .with_related(pump.seller.span, "it is sold here")
}
