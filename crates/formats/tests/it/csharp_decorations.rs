//! C# items that have components, or several forms.

use shardwright_content::{Content, Field, Instance, Object, Rng, Slot, Template};

use crate::csharp::{assert_fields, not_understood, template};
use crate::support::{lines_and_codes, read};

/// The x, z, graphic and hue of each component.
fn components(content: &Content, template: &Template) -> Vec<(i32, i32, u16, i64)> {
    let made = content.instantiate(template, &mut Rng::new(1));
    let component = |(slot, part): &(Slot, Instance)| {
        let Slot::Component(at) = slot else {
            panic!("{slot:?} is no component");
        };
        let hue = part.integer(&Field::Hue).unwrap_or(0);
        (at.x, at.z, part.look().unwrap(), hue)
    };
    made.instances[0].parts.iter().map(component).collect()
}

/// The template of a decoration that has one parameter.
fn decoration<'c>(content: &'c Content, class: &str, name: &str, value: &str) -> &'c Template {
    let object = Object {
        type_name: class.into(),
        properties: vec![(name.into(), value.into())],
        ..Object::default()
    };
    content.decoration_template(&object).unwrap()
}

fn keys_and_ids(content: &Content) -> Vec<(&str, &str)> {
    let templates = content.templates.iter();
    templates
        .map(|template| (template.key.as_str(), template.id.as_str()))
        .collect()
}

#[test]
fn an_addon_has_its_components_in_order() {
    let content = read(&[(
        "Jetty.cs",
        "public class Jetty : BaseAddon {
             private static int[,] m_Planks = new int[,] { { 10, -1 }, { 11, 0 } };
             [ Constructable ] public Jetty() {
                 for (int i = 0; i < m_Planks.Length / 2; i++) AddComponent(new AddonComponent(m_Planks[i, 0]), m_Planks[i, 1], 0, 0);
                 Hue = 7;
                 foreach (var z in new[] { 1, 2, 3 }) { if (z == 2) continue; Post(this, z); } }
             static void Post(BaseAddon addon, int z) { var post = Plain(); post.Hue = z; addon.AddComponent(post, 0, 0, z); }
             static Pile Plain() => new();
             class Pile : Item { public Pile() : base(12) { } } }
         public enum Bearing { North, East }
         public class Gun : BaseAddon { [Constructable] public Gun(Bearing way) {
             AddComponent(new GunComponent(way switch { Bearing.North => 20, _ => 21 }), (int)way, 0, 0); } }",
    )]);
    assert_fields(&content, "Jetty", &[("graphic", "1")]);
    let jetty = [(-1, 0, 10, 7), (0, 0, 11, 7), (0, 1, 12, 1), (0, 3, 12, 3)];
    assert_eq!(components(&content, template(&content, "Jetty")), jetty);
    let gun = decoration(&content, "gun", "Bearing", "East");
    assert_eq!(components(&content, gun), [(1, 0, 21, 0)]);
}

#[test]
fn a_value_of_an_enum_gives_a_form_where_it_changes_the_components() {
    let content = read(&[(
        "Buoys.cs",
        "public enum Side { Port, Starboard, Middle }
         public class Buoy : BaseAddon {
             [Constructable] public Buoy() : this(Side.Port) { }
             public Buoy(Side side) { AddComponent(new AddonComponent(side == Side.Starboard ? 2 : 3), 1, 0, 0); } }
         public class Oar : Item { [Constructable] public Oar(Side side) : base(4 + (int)side) { } }
         public class Net : Item { [Constructable] public Net(bool torn = false) : base(torn ? 5 : 6) { } }",
    )]);
    let expected = [
        ("Buoy", "buoy"),
        ("Buoy(Side=Starboard)", "buoy_starboard"),
        ("Oar", "oar"),
        ("Net", "net"),
    ];
    assert_eq!(keys_and_ids(&content), expected);
    let starboard = decoration(&content, "Buoy", "Side", "Starboard");
    assert_eq!(components(&content, starboard), [(1, 0, 2, 0)]);
    assert_eq!(decoration(&content, "Buoy", "Side", "Middle").key, "Buoy");
}

#[test]
fn a_form_gives_way_to_the_class_that_has_its_id() {
    let content = read(&[(
        "Buoys.cs",
        "public enum Side { Port, Starboard }
         public class Buoy : BaseAddon { [Constructable] public Buoy(Side side = Side.Port) {
             AddComponent(new AddonComponent(2 + (int)side), 1, 0, 0); } }
         public class BuoyStarboard : Item { [Constructable] public BuoyStarboard() : base(9) { } }",
    )]);
    let expected = [
        ("Buoy", "buoy"),
        ("Buoy(Side=Starboard)", "buoy_side_starboard"),
        ("BuoyStarboard", "buoy_starboard"),
    ];
    assert_eq!(keys_and_ids(&content), expected);
    assert_eq!(lines_and_codes(&content), []);
}

#[test]
fn an_item_that_moves_another_along_has_it_as_a_component() {
    let content = read(&[(
        "Punt.cs",
        "public class Punt : Item {
             private Stern m_Stern;
             private Item m_Spare = null;
             [Constructable] public Punt(bool holed = false) : base(holed ? 30 : 20) {
                 m_Stern = new Stern(holed, this);
                 m_Spare = new Item(5) { Location = new Point3D(900, 900, 0) }; }
             public override void OnLocationChange(Point3D old) {
                 Name = \"a moved punt\"; Splash();
                 if (m_Stern != null) m_Stern.Location = new Point3D(X - 1, Y, Z + 2); }
             private class Stern : Item { public Stern(bool holed, Punt bow) : base(holed ? 31 : 21) { } } }",
    )]);
    assert_fields(&content, "Punt", &[("graphic", "20"), ("name", "-")]);
    assert_eq!(not_understood(&content, "Punt"), []);
    let punt = template(&content, "Punt");
    assert_eq!(components(&content, punt), [(-1, 2, 21, 0)]);
    let holed = decoration(&content, "Punt", "Holed", "");
    assert_eq!(components(&content, holed), [(-1, 2, 31, 0)]);
}

#[test]
fn a_value_that_a_constructor_has_no_use_for_gives_no_form() {
    let content = read(&[(
        "Buoys.cs",
        "public enum Side { Port, Starboard, Middle }
         public class Buoy : BaseAddon { [Constructable] public Buoy(Side side = Side.Port) {
             AddComponent(new AddonComponent(2 + (int)side), 1, 0, 0);
             Hue = side switch { Side.Port => 33, Side.Starboard => 66, _ => -1 }; } }",
    )]);
    let expected = [("Buoy", "buoy"), ("Buoy(Side=Starboard)", "buoy_starboard")];
    assert_eq!(keys_and_ids(&content), expected);
}
