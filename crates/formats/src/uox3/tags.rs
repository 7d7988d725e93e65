//! The tags that UOX3 knows, by kind of block.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use shardwright_content::{Cure, Diagnostic, Field, Records, Text, codes};

use super::line::{Tag, lower_case};
use crate::diagnostics::Parsed;
use crate::file::check_decoded;
use crate::slips::nearest_key;

/// The tags of one kind of block.
pub(super) struct Vocabulary {
    pub(super) in_order: Vec<&'static str>,
    all: FxHashSet<&'static str>,
}

impl Vocabulary {
    fn new(lists: &[&'static str]) -> Vocabulary {
        let in_order: Vec<_> = lists
            .iter()
            .flat_map(|list| list.split_whitespace())
            .collect();
        Vocabulary {
            all: in_order.iter().copied().collect(),
            in_order,
        }
    }

    /// Whether it has a tag, in any case.
    pub fn has(&self, name: &str) -> bool {
        self.all.contains(lower_case(name).as_str())
    }

    /// Whether a line is worth reading. A known tag without a value is not. An unknown tag is
    /// reported, and is read so that it can be kept as written.
    pub fn admits(&self, tag: &Tag, records: &mut Records) -> bool {
        if self.all.contains(&*tag.name) {
            return !tag.value.is_empty() || FLAGS.contains(&&*tag.name);
        }
        let message = format!("unknown tag `{}`", tag.written_name);
        let meant = nearest_key(&tag.name, self.in_order.iter().copied());
        let mut diagnostic = Diagnostic::new(codes::UNKNOWN_FIELD, tag.name_span(), message)
            .with_suggestion(tag.written_name, meant);
        if !tag.line.text.contains('=') {
            // The value has probably run into the tag, as in `x1 694`.
            diagnostic = diagnostic.as_guess();
            if let Some(cure) = self.with_equals_sign(tag) {
                // The nearest tag would take the place of the value too.
                diagnostic.remedies = vec![cure.surely()];
            }
        }
        records.report(diagnostic);
        true
    }

    /// Puts the `=` into a line that is a known tag, a space and a number.
    fn with_equals_sign(&self, tag: &Tag) -> Option<Cure> {
        let (name, value) = tag.written_name.split_once(char::is_whitespace)?;
        let value = value.trim_start();
        let is_number = value.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        (self.has(name) && is_number)
            .then(|| Cure::write(tag.name_span(), format!("{name}={value}")))
    }
}

impl Tag<'_> {
    /// The value as text that is kept.
    pub fn text(&self, records: &mut Records) -> Text {
        if !self.value.is_ascii() {
            check_decoded(self.value, self.value_span(), records);
        }
        if self.value.contains('=') {
            let message = format!("UOX3 cuts `{}` short at its `=`", self.value);
            records.report(self.diagnostic(codes::SERVER_DIFFERS, message));
        }
        self.value.into()
    }

    /// The word among `words` that the value is, in any case. The server ignores any other.
    pub fn one_of(&self, words: &[&'static str]) -> Parsed<&'static str> {
        let mut known = words.iter().copied();
        let word = known.find(|word| word.eq_ignore_ascii_case(self.value));
        word.ok_or_else(|| {
            let message = format!(
                "`{}` takes one of {}, not `{}`",
                self.written_name,
                words.join(", "),
                self.value
            );
            self.diagnostic(codes::BAD_VALUE, message).as_warning()
        })
    }

    /// The line as a property that the model has no place for.
    pub fn property(&self, records: &mut Records) -> (Text, Text) {
        (Text::new(&self.name), self.text(records))
    }
}

/// Tags that are on whatever their value.
#[rustfmt::skip]
const FLAGS: [&str; 12] = [
    "backpack", "colormatchhair", "dispellable", "hireling", "killbeard", "killhair", "killpack",
    "newbie", "nohireling", "notrain", "runs", "shopkeeper",
];

/// In the order of UOX3's skill numbers. The client has imbuing and mysticism the other way round.
pub(super) const SKILL_TAGS: &str = "\
    alchemy anatomy animallore itemid armslore parrying begging blacksmithing bowcraft \
    peacemaking camping carpentry cartography cooking detectinghidden enticement evaluatingintel \
    healing fishing forensics herding hiding provocation inscription lockpicking magery \
    magicresistance tactics snooping musicianship poisoning archery spiritspeak stealing \
    tailoring taming tasteid tinkering tracking veterinary swordsmanship macefighting fencing \
    wrestling lumberjacking mining meditation stealth removetrap necromancy focus chivalry \
    bushido ninjitsu spellweaving imbuing mysticism throwing";

/// The skill that a tag sets.
pub(super) fn skill(tag: &str) -> Option<Field> {
    static SKILLS: LazyLock<FxHashMap<&str, Field>> = LazyLock::new(|| {
        SKILL_TAGS
            .split_whitespace()
            .filter_map(|tag| Some((tag, Field::skill(tag)?)))
            .collect()
    });
    SKILLS.get(tag).cloned()
}

/// The skill of a number.
pub(super) fn numbered_skill(number: i64) -> Option<Field> {
    skill(SKILL_TAGS.split_whitespace().nth(number.try_into().ok()?)?)
}

/// Items and NPCs share one table of tags in the server.
pub(super) static TEMPLATE: LazyLock<Vocabulary> = LazyLock::new(|| {
    let tags = "\
        ac addmenuitem advobj ammo ammofx amount artifactrarity att awake backpack baserange \
        carve cold color colorlist colormatchhair controlslots corpse creator custominttag \
        customstringtag damage damageable damageincrease decay def defbonus defensechance dex \
        dexadd dexterity dir direction disabled dispellable doorflag durabilityhpbonus dx dx2 \
        dye dyeable dyebeard dyehair elementresist emotecolor equipitem erbonus event fame flag \
        fleeat fleeingspeed fleeingspeedmounted food fx1 fx2 fy1 fy2 fz1 get getaos geths getlbr \
        getml getsa getse gett2a gettd gettol getuo getuor glow glowbc glowtype gold good \
        haircolor healthbonus healthleech healthregenbonus heat hidamage hireling hitchance hp \
        hpmax id in in2 int intadd intelligence interval itemlist karma killbeard killhair \
        killpack layer light lightning lodamage loot lowerstatreq loyalty luck mana manabonus \
        manaleech manamax manaregenbonus maxhp maxitems maxloyalty maxrange maxuses more more0 \
        more1 more2 morex morey morez movable name name2 namelist newbie nohireling notrain \
        npcai npcguild npclist npcwander offspell origin packitem pileable poisondamage poisoned \
        poisonstrength poly priv race rain rank reattackat resistcold resistfire resistlightning \
        resistpoison restock rshopitem runningspeed runningspeedmounted runs saycolor script \
        sectionid sellitem shopitem shopkeeper shoplist sk_made skill skin skinlist snow \
        spadelay spattack spawnobj spawnobjlist spd speed spells split splitchance st st2 \
        stamina staminabonus staminaleech staminamax staminaregenbonus stealable str stradd \
        strength swingspeedincrease tamedhunger tamedthirst tithing title topeace toprov totame \
        type usesleft value visible walkingspeed walkingspeedmounted weight weightmax willhunger \
        willthirst wipe";
    Vocabulary::new(&[tags, SKILL_TAGS])
});

pub(super) static SHOP: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new(&["rshopitem sellitem shopitem value"]));

pub(super) static SPAWN_REGION: LazyLock<Vocabulary> = LazyLock::new(|| {
    Vocabulary::new(&[
        "call defz eras excludearea forcespawn get instanceid isspawner item itemlist maxitems \
         maxnpcs maxtime mintime name npc npclist onlyoutside prefz validlandpos validwaterpos \
         world x1 x2 y1 y2",
    ])
});

pub(super) static REGION: LazyLock<Vocabulary> = LazyLock::new(|| {
    Vocabulary::new(&[
        "abweath appearance buyable chanceforbigore disabled dungeon escorts gate good guarded \
         guardlist guardnum guardowner housing instanceid magicdamage mark midilist musiclist \
         name orepref parentregion race randomvalue recall safezone script sellable spawn \
         teleport world x1 x2 y1 y2",
    ])
});

pub(super) static LOCATION: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new(&["instanceid location world x y z"]));

pub(super) static TELEPORTS: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::new(&["entry"]));
