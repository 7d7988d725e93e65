//! A vendor's list of wares.

use shardwright_content::{Graphic, Roll, Text};
use shardwright_servers::ScriptFiles;

use super::code::joined;
use super::{Code, Expression};

/// An `SBInfo`.
#[derive(Debug, Clone)]
pub struct Shop {
    /// The name of its class.
    pub name: Text,
    /// What a vendor sells.
    pub sold: Vec<ShopLine>,
    /// What a vendor buys. Only the class and the price count.
    pub bought: Vec<ShopLine>,
}

/// One ware of a [`Shop`].
#[derive(Debug, Clone)]
pub struct ShopLine {
    /// The item's class.
    pub class: Text,
    /// What the list calls it, if not by its graphic.
    pub name: Option<Text>,
    /// Its picture in the list.
    pub graphic: Graphic,
    /// The hue of that picture.
    pub hue: i64,
    /// In gold.
    pub price: Roll,
    /// How many a vendor has.
    pub stock: i64,
}

/// The text of a shop.
pub fn shop(Shop { name, sold, bought }: &Shop, files: &ScriptFiles) -> String {
    let mut code = Code::default();
    code.block(format_args!("public class {name} : SBInfo"), |code| {
        code.kept_member(
            "public BuyInfo",
            "List<GenericBuyInfo>",
            "InternalBuyInfo",
            files,
        );
        code.kept_member(
            "public SellInfo",
            "IShopSellInfo",
            "InternalSellInfo",
            files,
        );
        let sold = sold.iter().map(buy_info);
        code.list("InternalBuyInfo", "List<GenericBuyInfo>", sold);
        let bought = bought.iter().map(|line| {
            let price = Expression::Number(line.price.clone());
            format!("typeof({}), {price}", line.class)
        });
        code.list("InternalSellInfo", "GenericSellInfo", bought);
    });
    code.text
}

fn buy_info(line: &ShopLine) -> String {
    let name = line.name.clone().map(Expression::Text);
    let arguments = name.into_iter().chain([
        Expression::code(format!("typeof({})", line.class)),
        Expression::Number(line.price.clone()),
        Expression::Number(line.stock.into()),
        Expression::Hex(i64::from(line.graphic).into()),
        Expression::Hex(line.hue.into()),
    ]);
    format!("new GenericBuyInfo({})", joined(arguments))
}

impl Code {
    fn list(&mut self, name: &str, base: &str, added: impl Iterator<Item = String>) {
        self.gap();
        self.block(format_args!("public class {name} : {base}"), |code| {
            code.block(format_args!("public {name}()"), |code| {
                for arguments in added {
                    code.line(format_args!("Add({arguments});"));
                }
            });
        });
    }
}
