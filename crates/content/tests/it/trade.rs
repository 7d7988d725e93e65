//! What vendors ask and pay.

use proptest::prelude::*;
use shardwright_content::*;

use crate::support::*;

fn ware(trade: Slot, properties: &[(&str, &str)]) -> Entry {
    let properties = properties.iter();
    Entry {
        trade: Some(trade),
        properties: properties
            .map(|&(name, value)| (name.into(), value.into()))
            .collect(),
        ..entry(1, named(Kind::Item, "salt"))
    }
}

/// A vendor for each list.
fn market_town(lists: Vec<Vec<Entry>>) -> Content {
    let mut templates = vec![item("salt", [])];
    let mut shops = Vec::new();
    for (number, entries) in lists.into_iter().enumerate() {
        let name = format!("shop{number}");
        let stock = add(Slot::Sells, named(Kind::Shop, &name));
        templates.push(mobile(&format!("vendor{number}"), [stock]));
        shops.push(Table {
            kind: Kind::Shop,
            ..loot(&name, TableMode::Each, entries)
        });
    }
    content(templates, shops)
}

/// The cost and the proceeds of each money pump.
fn pumps(lists: Vec<Vec<Entry>>) -> Vec<(i64, i64)> {
    let content = market_town(lists);
    let pumps = Market::new(&content).money_pumps();
    pumps
        .iter()
        .map(|pump| (pump.cost, pump.proceeds))
        .collect()
}

#[test]
fn an_economy_ware_is_bought_back_at_three_quarters_whatever_the_list_says() {
    let economy = |asked, listed| {
        vec![
            ware(Slot::Sells, &[("price", asked), ("economy", "true")]),
            ware(Slot::Buys, &[("price", listed)]),
        ]
    };
    assert_eq!(pumps(vec![economy("10", "50")]), []);
    assert_eq!(
        pumps(vec![economy("10", "1"), economy("21", "1")]),
        [(10, 15)]
    );
}

#[test]
fn a_rolled_price_is_a_pump_only_if_it_always_is() {
    let sells = || vec![ware(Slot::Sells, &[("price", "2d6")])];
    let buys = |price| vec![ware(Slot::Buys, &[("price", price)])];
    assert_eq!(pumps(vec![sells(), buys("range(12:20)")]), []);
    assert_eq!(pumps(vec![sells(), buys("range(13:20)")]), [(12, 13)]);
}

#[test]
fn a_ware_without_a_price_is_traded_and_is_no_pump() {
    let lists = vec![vec![
        ware(Slot::Sells, &[]),
        ware(Slot::Buys, &[("price", "9")]),
    ]];
    let content = market_town(lists);
    let market = Market::new(&content);
    let offers = market.offers(Thing::Template(find(&content, "salt")));
    let prices: Vec<_> = offers.into_iter().map(|offer| offer.price).collect();
    assert_eq!(prices, [None, Some(Roll::Fixed(9))]);
    assert_eq!(market.money_pumps(), []);
}

fn any_ware() -> impl Strategy<Value = Entry> {
    (any::<bool>(), 1..20u8, any::<bool>()).prop_map(|(is_sold, price, is_economy)| {
        let trade = if is_sold { Slot::Sells } else { Slot::Buys };
        let price = price.to_string();
        ware(
            trade,
            &[("price", &price), ("economy", &is_economy.to_string())],
        )
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_best_buyer_pays_the_most_of_all_offers(
        lists in prop::collection::vec(prop::collection::vec(any_ware(), 0..4), 1..5),
    ) {
        let content = market_town(lists);
        let market = Market::new(&content);
        let salt = Thing::Template(find(&content, "salt"));
        let bought = market.offers(salt).into_iter().filter(|offer| offer.trade == Slot::Buys);
        let most = bought.filter_map(|offer| offer.price?.fixed()).max();
        prop_assert_eq!(market.best_buyer(salt).map(|(price, _)| price), most);
    }
}
