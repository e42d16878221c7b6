//! Reading and writing rules and grids.

use proptest::prelude::*;

use super::rule;
use crate::testing::seeded;
use crate::{NamedRule, Rule};

#[test]
fn each_spelling_has_one_canonical_form() {
    let cases: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &["S23/B3", "B3S23", "s23b3", "B3/23", "23/B3", "23/3", " b33 / s32 ", "23/3/2", "life", "Life:T0,0"],
        ),
        ("B3/S", &["B3", "/3"]),
        ("B/S", &["/", "B2-aceikn/S"]),
        ("B245/S3H", &["3/245h", "b245s3h"]),
        ("B2a/S", &["B2a2/S", "B2ac2-c/S", "B2a_S"]),
        ("B3-nqry/S4aceijkn", &["B3kjieca/S4-qrtwyz"]),
        ("345/2/4", &["B2/S345/4", "S345/B2/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "B2S345G4", "star-wars"]),
        ("34/2/4H", &["B2/S34/4H", "g4b2s34h"]),
        ("/2/3", &["B2/S/3", "Brian's Brain", "BriansBrain"]),
        ("MAPHxRd/A", &["MAPHxRd/A=="]),
        ("MAPHxRd/A/12", &["MAPHxRd/A==/12"]),
        ("W110", &["w110", "Rule 110"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco"]),
        ("R2,C0,M0,S4..8,B5..7,NM", &["R2,C2,S4-8,B5-7", "R2,C0,S4-6,7,8,B5-7,NM"]),
        ("R2,C3,S1,4-6,B,NC", &["R2,C3,M1,S0,2,5-7,B,NC"]),
        ("R5,C0,M1,S34..58,B34..45,NM:T0,12", &["Bosco:T0,12"]),
        ("R5,C0,M1,S34..58,B34..45,NM:P3,4", &["Bosco:P3,4", "R5, C0, M1, S34..58, B34..45, NM :P3,4 Bosco's Rule"]),
        ("R2,C2,S2,B3,N+", &["R2,C0,M1,S3..3,B3..3,N+", "r2, c0, s2, b3, n+"]),
        ("R2,C2,S2,B3,NB", &["R2,C0,M1,S3..3,B3..3,NB"]),
        ("R1,C2,S4,B3,NG", &["R1,C0,M1,S5..5,B3..3,NG", "R1,C0,M0,S4..4,B3..3,NG"]),
        ("R1,C4,S2,B3,NW1111B1111,012AH:T8,8", &["R1,C4,M1,S2..2,B3..3,NW1111b1111,012ah:T8"]),
        ("B2o/S2m34H", &["b2os2m34h", "B2-mp/S2m3omp4H"]),
        ("B2n3/S23-q", &["LeapLife", "leap life"]),
        ("B3/S238", &["EightLife"]),
        ("B5678/S45678", &["Vote", "Vote 56789", "vote56789"]),
        ("WireWorld", &["1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3"]),
        ("B3/S23", &["1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1"]),
        ("JvN29", &["jvn29", "JvN-29"]),
        ("B36/S23", &["B36/S23 HighLife", "B36 / S23  high life", "B36/S23 Nice"]),
        ("B36/S125:T8,8", &["B36/S125 2x2:T8,8", "B36/S125:T8,8 2x2"]),
        ("B34/S34", &["34 Life", "B34/S34 34 Life"]),
        ("B2/S34H", &["B2/S34 H", "B2/S34H Hexagonal Life"]),
        ("LifeHistory", &["B3/S23History", "B3/S23 History", "lifehistory"]),
        ("B36/S23Super", &["23/36super"]),
        ("Langtons-Ant", &["Langton's Ant"]),
        ("B3/S23:T10,10", &["Life:t10", "Life : T10 x 10", "Life:T10+20,10"]),
        ("B3/S23:T10-3,8", &["Life:T10-13,8"]),
        ("B3/S23:K9,8*", &["Life:K9,8"]),
        ("B3/S23:K8*+1,7", &["Life:K8*-7,7"]),
        ("B3/S23:K9*,8", &["Life:K9*+9,8"]),
        ("B3/S23:S9", &["Life:s9,9"]),
    ];
    for (canonical, spellings) in cases {
        for spelling in spellings.iter().chain([canonical]) {
            assert_eq!(rule(spelling).to_string(), *canonical, "{spelling}");
        }
    }
}

#[test]
fn a_mistake_is_named() {
    for (text, cause) in [
        ("", "like B3/S23"),
        ("23", "like B3/S23"),
        ("B9/S23", "8 neighbours here, so it cannot have 9"),
        ("B5/S2V", "4 neighbours"),
        ("B2z/S", "2 takes the letters aceikn, not z"),
        ("B2a/S2V", "letters cannot be used with V"),
        ("B2a/S2H", "2 takes the letters omp, not a"),
        ("B5o/S2H", "5 takes no letters"),
        ("B8a/S", "8 takes no letters"),
        ("B3/B4", "B is given twice"),
        ("B3/S2é", "'é' has no meaning"),
        ("23/3/257", "from 2 to 256"),
        ("23/03/3", "birth on 0"),
        ("B03/S23History", "no birth on 0"),
        ("W111", "must be even"),
        ("MAPabc", "86, 22 or 6"),
        ("R501,C0,M1,S1..2,B1..2,NM", "from 1 to 500"),
        ("R2,C0,M0,S1..25,B1..2,NM", "has 24 cells"),
        ("R2,C0,M1,S4..1,B1..2,NM", "wrong way round"),
        ("R2,C2,S4-8,B5-7,NQ", "no neighbourhood NQ"),
        ("R2,C2,S4-9,B5-7,N+", "has 8 cells"),
        ("R51,C2,S4,B5,NG", "from 1 to 50"),
        ("R251,C2,S4,B5,NL", "from 1 to 250"),
        ("R2,C2,S4,B5,N@", "N@ takes 6 hexadecimal digits, and there are 0"),
        ("R1,C2,S4,B5,NW1111z1111", "'z' is not a hexadecimal digit"),
        ("R1,C2,S4,B5,NW11111111", "NW takes 9 or 18"),
        ("R1,C2,S8,B5,NW911101111", "weighs 7"),
        ("R1,C3,S4,B5,NW111101111,01", "3 states, and weights for 2"),
        ("R1,C3,S4,B8,NW111101111,120", "birth on 0"),
        ("NW1,XX1,RS2,RB3", "not a rule of MCell's family \"Weighted Life\""),
        ("Bosco:K20,20", "Larger than Life needs"),
        ("B2a/S13/NC2", "not supported: it has the neighbourhood NC2"),
        ("B4/S345L", "not supported: it has a triangular neighbourhood"),
        ("B36/S23 Life", "\"Life\" does not describe B36/S23"),
        ("B2/S34 hexagonal", "does not describe"),
        ("B3/S23 torus", "does not describe"),
        ("Life:K8*-3,7", "only by +1"),
        ("Life:K8,7*+1", "starred side is even"),
        ("Life:Q5", "starts with P"),
        ("Life:T5+1,5+1", "only one side"),
        ("Life:C0,5", "endless side"),
        ("Life:T2000000001,5", "at most 2,000,000,000"),
        ("Hihglife", "did you mean HighLife?"),
        ("NoSuchRule", "unknown rule \"NoSuchRule\""),
        ("LifeInvestigator", "LifeInvestigator is not supported"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn every_name_gives_its_rule() {
    for named in NamedRule::all() {
        assert_eq!(rule(named.name()), named.rule());
        assert_eq!(named.rule().known_as(), Some(named));
    }
}

#[test]
fn symmetry_is_known() {
    for (text, isotropic, hexagonal) in [
        ("B2-a/S12", true, false),
        ("B1/S1V", true, false),
        ("B2/S34HHistory", true, true),
        ("MAPb/SNzyNGP254siF1XX63NA", false, true),
        ("W90", false, false),
        ("B2o/S2m34H", true, true),
        ("R3,C2,S2,B3,NA", true, true),
        ("R3,C2,S2,B3,N3", false, true),
        ("R3,C2,S2,B3,N#", true, false),
        ("R1,C2,S2,B3,N@c8", false, false),
        ("Langtons-Ant", false, false),
    ] {
        assert_eq!((rule(text).is_isotropic(), rule(text).is_hexagonal()), (isotropic, hexagonal), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_read_is_written_so_that_it_reads_back(
        text in "([BSGW/]?[0-9]{0,2}(-?[aeknz]{1,2})?){1,3}[HVé]?(:[PTKCS][0-9]{1,2}\\*?([+-][0-9])?(,[0-9]\\*?)?)?\
            |R[0-3](,C[0-4])?(,M[01])?,S([0-9](-1?[0-9])?(,[0-9])?)?,B([0-9](\\.\\.1?[0-9])?)?(,N[MNC2BD+X*#HA3LG]|,NW[0-9a-f]{9}(,[0-2]{2,3})?[HL]?)?|\\PC{0,8}"
    ) {
        if let Ok(read) = text.parse::<Rule>() {
            let again = rule(&read.to_string());
            prop_assert_eq!(format!("{:?}", again.transition()), format!("{:?}", read.transition()));
            prop_assert_eq!(again, read);
        }
    }
}
