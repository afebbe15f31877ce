//! Every method against big-integer arithmetic.

use crate::setting_combinations;
use arithmetic::machine::WordMachine;
use arithmetic::methods::{Computes, METHODS, Method, Shape};
use arithmetic::moduli;
use arithmetic::random::{Random, edge_values};
use arithmetic::settings::Assignment;
use arithmetic::words::power_of_two;
use num_bigint::BigUint;
use std::rc::Rc;

/// Word size and word count.
const SIZES: [(u32, u64); 11] =
    [(2, 1), (2, 2), (2, 19), (3, 5), (8, 1), (8, 3), (8, 8), (17, 4), (32, 7), (64, 1), (64, 3)];

fn operand_pairs(bound: &BigUint, word_bits: u32, random: &mut Random) -> Vec<(BigUint, BigUint)> {
    let largest = bound - 1u8;
    let mut pairs = Vec::new();
    for edge in edge_values(bound, word_bits) {
        pairs.extend([
            (edge.clone(), edge.clone()),
            (edge.clone(), largest.clone()),
            (largest.clone(), edge),
        ]);
    }
    for _ in 0..4 {
        pairs.push((random.below(bound), random.below(bound)));
        pairs.push((random.carry_heavy(bound, word_bits), random.carry_heavy(bound, word_bits)));
    }
    pairs
}

fn check_modular(
    method: &Method,
    modulus: &BigUint,
    word_bits: u32,
    settings: &[Assignment],
    random: &mut Random,
) {
    let shape = Shape::new(method, word_bits, Some(modulus), 0, settings).unwrap();
    let schedule = Rc::new(method.schedule(&shape));
    let (bound, _) = shape.bound();
    for (a, b) in operand_pairs(&bound, word_bits, random) {
        let result = WordMachine::run(schedule.clone(), &a, &b).result();
        let right = (&result << shape.r_bits) % modulus == &a * &b % modulus && result < bound;
        assert!(
            right,
            "{} {settings:?}, w = {word_bits}: {a:#x}·{b:#x} mod {modulus:#x} gave {result:#x}",
            method.id
        );
    }
}

fn moduli_for(method: &Method, word_bits: u32, n: u64, random: &mut Random) -> Vec<BigUint> {
    let bits = n * u64::from(word_bits);
    let boundary = power_of_two(bits);
    if method.computes == Computes::OpfMontgomery {
        let k = bits.saturating_sub(16).max(word_bits.into());
        let largest_u = power_of_two(bits.saturating_sub(k).max(1)) - 1u8;
        let choices = [(random.below(&largest_u) + 1u8) << k, largest_u << k, boundary];
        return choices.map(|multiple| multiple + 1u8).into();
    }
    let mut moduli = vec![&boundary - 1u8, &boundary + 1u8, power_of_two(bits - 1) + 1u8, random.odd(bits)];
    moduli.extend((0..3).map(|_| random.carry_heavy(&boundary, word_bits) | BigUint::from(3u8)));
    if method.computes == Computes::Remainder {
        moduli.extend([&boundary - 2u8, boundary]);
    }
    moduli
}

#[test]
fn plain_methods_give_the_product() {
    let mut random = Random::new(1);
    for method in METHODS.iter().filter(|method| !method.computes.is_modular()) {
        for settings in setting_combinations(method) {
            for (word_bits, n) in SIZES.into_iter().chain([(8, 24), (8, 31), (4, 45)]) {
                let bits = n * u64::from(word_bits);
                let schedule =
                    Rc::new(method.schedule(&Shape::new(method, word_bits, None, bits, &settings).unwrap()));
                for (a, b) in operand_pairs(&power_of_two(bits), word_bits, &mut random) {
                    let b = if method.computes == Computes::Square { a.clone() } else { b };
                    let result = WordMachine::run(schedule.clone(), &a, &b).result();
                    assert_eq!(result, &a * &b, "{} {settings:?}, w = {word_bits}: {a:#x}·{b:#x}", method.id);
                }
            }
        }
    }
}

#[test]
fn modular_methods_give_a_congruent_result_in_range() {
    let mut random = Random::new(2);
    for method in METHODS.iter().filter(|method| method.computes.is_modular()) {
        for settings in setting_combinations(method) {
            for (word_bits, n) in SIZES {
                for modulus in moduli_for(method, word_bits, n, &mut random) {
                    check_modular(method, &modulus, word_bits, &settings, &mut random);
                }
            }
        }
    }
}

#[test]
fn modular_methods_work_on_every_preset() {
    let mut random = Random::new(3);
    for preset in moduli::PRESETS {
        let modulus = preset.value();
        let word_bits = match (preset.family, modulus.bits()) {
            (moduli::OPF, _) => 8,
            (_, ..=600) => 32,
            _ => 64,
        };
        let suits =
            |method: &&Method| method.computes != Computes::OpfMontgomery || preset.family == moduli::OPF;
        for method in METHODS.iter().filter(|method| method.computes.is_modular()).filter(suits) {
            check_modular(method, &modulus, word_bits, &[], &mut random);
        }
    }
}
