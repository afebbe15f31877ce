use arithmetic::number::{parse, parse_operand};
use arithmetic::{curves, moduli, words};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn value(text: &str) -> BigUint {
    parse("a", text).unwrap_or_else(|refusal| panic!("{text}: {refusal}")).value
}

#[test]
fn reads_every_spelling_of_one_number() {
    let spellings = [
        "52542",
        " 52542\n",
        "52_542",
        "52 542",
        "52,542",
        "52\u{202f}542",
        "52542n",
        "52542L",
        "0xCD3E",
        "0Xcd3e",
        "0xCD_3E",
        "0xCD3En",
        "CD3Eh",
        "0cd3eH",
        "$CD3E",
        "cd3e",
        "CD 3E",
        "00:cd:\r\n    3e",
        "0b1100_1101 0011 1110",
        "\u{feff}52542",
        "\"0xcd3e\"",
        "u = 52542;",
        "525\\\n42",
        "2·26271",
        "2 x 26271",
        "(1<<16) - 12994",
    ];
    for text in spellings {
        assert_eq!(value(text), 52542u32.into(), "{text}");
    }
}

#[test]
fn reads_formulas_as_papers_print_them() {
    let curve25519 = words::power_of_two(255) - 19u8;
    for text in ["2**255-19", "2²⁵⁵−19", "2^{255} – 19", "$2^{255}-19$", "-19 + 2^(256-1)", "ed25519"]
    {
        assert_eq!(value(text), curve25519, "{text}");
    }
    let sike = words::power_of_two(216) * BigUint::from(3u8).pow(137) - 1u8;
    for text in ["2^{216}·3^{137}-1", "2^{216} \\cdot 3^{137} - 1", "2²¹⁶×3¹³⁷−1", "SIKEp434"] {
        assert_eq!(value(text), sike, "{text}");
    }
    assert_eq!(value("2^3^2"), 512u32.into());
    assert_eq!(parse_operand("a", "M − 1", Some(&109u8.into())).unwrap().value, 108u8.into());
    assert_eq!(parse_operand("a", "p - 256", Some(&257u32.into())).unwrap().value, 1u8.into());
}

#[test]
fn says_how_it_read() {
    let described = |text| parse("a", text).unwrap().describe();
    assert_eq!(described("10"), "Read as decimal, 4 bits");
    assert_eq!(described("10h"), "Read as hex, 5 bits");
    assert_eq!(described("0b1"), "Read as binary, 1 bit");
    assert_eq!(described("PRIME256V1"), "Read as P-256, 256 bits");
    assert_eq!(described("2^8"), "Read as an expression, 9 bits");
}

#[test]
fn asks_where_two_readings_are_plausible() {
    let cases: [(&str, &[u64]); 7] = [
        ("12:34", &[0x1234, 1234]),
        ("00000001 00000000", &[1 << 32, 100_000_000]),
        ("1e5", &[0x1e5, 100_000]),
        ("1011b", &[0x1011b, 11]),
        ("0b:10", &[0xb10, 2]),
        ("0b102", &[0xb102]),
        ("1 + 10 00", &[0x1001, 1001]),
    ];
    for (text, readings) in cases {
        let offered: Vec<_> =
            parse("a", text).unwrap_err().remedies.iter().map(|remedy| value(&remedy.value)).collect();
        assert_eq!(
            offered,
            readings.iter().map(|&reading| reading.into()).collect::<Vec<BigUint>>(),
            "{text}"
        );
    }
}

#[test]
fn names_the_cause_of_a_refusal() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let cases = [
        ("", "Enter a number"),
        ("12g4", "\"g\" is not a digit"),
        ("0x", "no digits"),
        ("1.5", "decimal point"),
        ("1,5", "comma"),
        ("3-4", "negative"),
        ("2^(0-1)", "negative"),
        ("2^", "ends where"),
        ("(2", "never closed"),
        ("6/2", "\"/2\""),
        ("2^25 19", "\"19\""),
        ("2^8192", "8192 bits"),
        ("2^8192-1", "8192 bits"),
        ("9^9^9^9", "8192 bits"),
        ("2^5000*2^5000", "8192 bits"),
        (&"9".repeat(200_000), "8192 bits"),
        (&nested(65), "64 deep"),
    ];
    for (text, cause) in cases {
        let message = parse("a", text).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(value(&nested(64)), 1u8.into());
    assert_eq!(value("2^8191 - 1 + 2^8191").bits(), 8192);
}

#[test]
fn presets_are_primes_of_the_size_in_their_name() {
    for preset in moduli::PRESETS {
        let modulus = preset.value();
        let passes_fermat = |base: u8| BigUint::from(base).modpow(&(&modulus - 1u8), &modulus) == 1u8.into();
        assert_eq!(
            [2, 3, 5].into_iter().all(passes_fermat),
            !preset.name.starts_with("RSA"),
            "{}",
            preset.name
        );
        let named = preset.name.contains(&modulus.bits().to_string());
        assert!(named || preset.name == "SM2", "{}", preset.name);
    }
}

#[test]
fn presets_are_the_primes_of_their_curves() {
    for curve in curves::Curve::all() {
        assert_eq!(value(curve.name), curve.p, "{}", curve.name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Default::default() })]

    #[test]
    fn no_text_panics(text in "[0-9a-fxhn$ ,:_^*+()={}<²·é-]{0,12}|\\PC{0,8}") {
        if let Err(refusal) = parse("a", &text) {
            prop_assert!(refusal.message.ends_with('.'));
        }
    }

    #[test]
    fn words_and_literals_round_trip(bytes in prop::collection::vec(any::<u8>(), 0..40), word_bits in 2u32..=64) {
        let number = BigUint::from_bytes_le(&bytes);
        let split = words::split(&number, word_bits, words::count(number.bits(), word_bits));
        prop_assert_eq!(&BigUint::from(split[0]), &(&number % words::power_of_two(word_bits.into())));
        prop_assert_eq!(&words::join(&split, word_bits), &number);
        for radix in [words::Radix::Hex, words::Radix::Decimal, words::Radix::Binary] {
            prop_assert_eq!(&value(&radix.literal(&number)), &number);
        }
    }
}
