//! More names that forums and other programs use for rules. They are understood, but not offered in a list.

use super::fold_name;

#[rustfmt::skip]
const ALIASES: &[(&str, &str)] = &[
    ("Amoeba", "B357/S1358"), ("AntiLife", "B0123478/S01234678"), ("Assimilation", "B345/S4567"),
    ("Bacteria", "B34/S456"), ("Blinker Life", "B36/S235"), ("Coagulations", "B378/S235678"),
    ("DotLife", "B3/S023"), ("DrighLife", "B367/S23"), ("EightLife", "B3/S238"), ("Flock", "B3/S12"),
    ("Fredkin", "B1357/S02468"), ("Gems", "B3457/S4568"), ("H-trees", "B1/S012345678"),
    ("Holstein", "B35678/S4678"), ("HoneyLife", "B38/S238"), ("Iceballs", "B25678/S5678"),
    ("Live Free or Die", "B2/S0"), ("Long Life", "B345/S5"), ("LowDeath", "B368/S238"), ("LowLife", "B3/S13"),
    ("Mazectric with Mice", "B37/S1234"), ("Maze with Mice", "B37/S12345"), ("Pseudo Life", "B357/S238"),
    ("Salad", "B2i34c/S2-i3"), ("SnowLife", "B3/S1237"), ("Stains", "B3678/S235678"),
    ("thighlife", "B36/S2-i34q"), ("Vote", "B5678/S45678"), ("Walled Cities", "B45678/S2345"),

    ("Banners", "2367/3457/5"), ("Bloomerang", "234/34678/24"), ("Caterpillars", "124567/378/4"),
    ("Cooties", "23/2/8"), ("Fireworks", "2/13/21"), ("Frogs", "12/34/3"), ("Lava", "12345/45678/8"),
    ("Lines", "012345/458/3"), ("Sticks", "3456/2/6"), ("Transers", "345/26/5"), ("Xtasy", "1456/2356/16"),

    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"), ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Majorly", "R7,C0,M1,S113..225,B113..225,NM"), ("ModernArt", "R10,C255,M1,S2..3,B3..3,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
];

pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    let wanted = fold_name(name);
    ALIASES.iter().find(|(alias, _)| fold_name(alias) == wanted).map(|&(_, notation)| notation)
}

#[test]
fn every_alias_gives_its_rule() {
    for (name, notation) in ALIASES {
        assert_eq!(name.parse::<super::Rule>().unwrap().to_string(), *notation);
    }
}
