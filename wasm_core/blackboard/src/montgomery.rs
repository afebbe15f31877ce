//! Montgomery's multiplication with R a power of ten.

use num_bigint::BigUint;

use crate::{Board, BoardSlip as Slip, Numbers, digit_count};

fn inverse(value: u64, modulus: u64) -> Option<u64> {
    BigUint::from(value).modinv(&modulus.into()).and_then(|inverse| inverse.try_into().ok())
}

/// No M′ exists, and the last digits of M's multiples show why.
fn without_inverse(mut board: Board, m: u64, r: u64) -> Board {
    let endings: Vec<String> = (0..10).map(|digit| (m * digit % 10).to_string()).collect();
    board.line("Look for M′", format!("The multiples of {m} end in {}", endings.join(" ")), "none");
    board.mark_slip(true);
    let verdict =
        format!("M·M′ would have to end in 9, and it never does: {m} shares a factor with R = {r}.");
    board.conclude(false, verdict)
}

fn subtract_if_needed(board: &mut Board, z: u64, m: u64, skipped: bool) -> u64 {
    let result = match z >= m {
        true if skipped => board.line("Skip the subtraction", format!("{z} is not below {m}"), z),
        true => board.line("Subtract M", format!("{z} − {m}"), z - m),
        false => board.line("No need to subtract", format!("{z} is below {m}"), z),
    };
    board.mark_slip(skipped && z >= m);
    result
}

/// Checks by multiplying back, which needs no inverse.
fn judge(mut board: Board, Numbers { m, a, b }: Numbers, r: u64, z: u64, slip: Slip) -> Board {
    let (back, wanted) = ((u128::from(z) * u128::from(r) % u128::from(m)) as u64, a * b % m);
    board.name(&[("result", z), ("back", back), ("remainder", wanted)]);
    let verdict = match (back == wanted, z < m) {
        (false, _) => format!("Wrong: {z}·{r} mod {m} is {back}, but {a}·{b} mod {m} is {wanted}."),
        (true, false) => {
            format!("Not reduced: {z} stands for {}, but a test for equality would tell them apart.", z - m)
        }
        (true, true) if slip == Slip::None => {
            format!("Right: {z}·{r} mod {m} is {back}, and so is {a}·{b} mod {m}.")
        }
        (true, true) => {
            "Right, by luck: these operands do not show the mistake. That is how it slips past tests.".into()
        }
    };
    board.conclude(back == wanted && z < m, verdict)
}

pub fn redc(numbers: Numbers, slip: Slip) -> Board {
    let numbers =
        Numbers { m: numbers.m + u64::from(slip == Slip::EvenModulus) * (numbers.m % 2), ..numbers };
    let Numbers { m, a, b } = numbers;
    let r = 10u64.pow(digit_count(m));
    let mut board = Board::titled(format!("{a}·{b}·R⁻¹ mod {m}, with R = {r}"));
    let c = board.line("Multiply", format!("C = {a}·{b}"), a * b);
    board.name(&[("M", m), ("A", a), ("B", b), ("R", r), ("C", c), ("low", c % r)]);
    if slip == Slip::IntegerDivision {
        let z = board.line("Divide by R at once", format!("{c} / {r}, dropping {}", c % r), c / r);
        board.mark_slip(true);
        return judge(board, numbers, r, z, slip);
    }
    let Some(m_inverse) = inverse(m, r) else { return without_inverse(board, m, r) };
    let m_prime = match slip {
        Slip::WrongSign => {
            board.line("M′, without its sign", format!("{m}·{m_inverse} = {}", m * m_inverse), m_inverse)
        }
        _ => board.line(
            "M′, found once",
            format!("{m}·{} = {}", r - m_inverse, m * (r - m_inverse)),
            r - m_inverse,
        ),
    };
    board.mark_slip(slip == Slip::WrongSign);
    let q = board.line("Choose Q", format!("Q = {}·{m_prime} mod {r}", c % r), c % r * m_prime % r);
    let sum = board.line("Add Q·M", format!("{c} + {q}·{m}"), c + q * m);
    let dropping = if sum.is_multiple_of(r) { String::new() } else { format!(", dropping {}", sum % r) };
    let z = board.line("Divide by R", format!("{sum} / {r}{dropping}"), sum / r);
    board.name(&[("M′", m_prime), ("check", m * m_prime), ("Q", q), ("sum", sum), ("Z", z)]);
    let z = subtract_if_needed(&mut board, z, m, slip == Slip::NoSubtraction);
    judge(board, numbers, r, z, slip)
}

pub fn domain(Numbers { m, a, b }: Numbers, slip: Slip) -> Board {
    let r = 10u64.pow(digit_count(m));
    let mut board = Board::titled(format!("{a}·{b}·{b} mod {m}, through the domain of R = {r}"));
    board.name(&[("M", m), ("A", a), ("B", b), ("R", r)]);
    let Some(r_inverse) = inverse(r, m) else { return without_inverse(board, m, r) };
    let product = |board: &mut Board, label: &str, x: u64, y: u64| {
        board.line(label, format!("{x}·{y}·R⁻¹ mod {m}"), x * y % m * r_inverse % m)
    };
    let r_squared = board.line("R², found once", format!("{r}·{r} mod {m}"), r * r % m);
    let a_in = product(&mut board, "A enters", a, r_squared);
    let b_in = product(&mut board, "B enters", b, r_squared);
    let first = product(&mut board, "Multiply", a_in, b_in);
    let stray = slip == Slip::StrayR;
    let second = match stray {
        true => product(&mut board, "Multiply by the plain B", first, b),
        false => product(&mut board, "Multiply by B again", first, b_in),
    };
    board.mark_slip(stray);
    let (result, wanted) = (product(&mut board, "The result leaves", second, 1), a * b % m * b % m);
    board.name(&[
        ("R²", r_squared),
        ("enteredA", a_in),
        ("enteredB", b_in),
        ("result", result),
        ("remainder", wanted),
    ]);
    let verdict = match result == wanted {
        true => format!("Right: {a}·{b}·{b} mod {m} is {wanted}."),
        false => format!(
            "Wrong by a factor of R: {result}·{r} mod {m} is {}, the answer that was wanted.",
            result * r % m
        ),
    };
    board.conclude(result == wanted, verdict)
}

pub fn by_digits(numbers: Numbers, slip: Slip) -> Board {
    let Numbers { m, a, b } = numbers;
    let n = digit_count(m);
    let r = 10u64.pow(n);
    let mut board = Board::titled(format!("{a}·{b}·R⁻¹ mod {m}, a digit at a time, with R = {r}"));
    board.name(&[("M", m), ("A", a), ("B", b), ("R", r), ("n", n.into())]);
    let Some(m_prime) = inverse(m, 10).map(|inverse| 10 - inverse) else {
        return without_inverse(board, m, r);
    };
    board.name(&[("M′", m_prime), ("first", a * (b % 10)), ("firstQ", a * (b % 10) * m_prime % 10)]);
    let mut z = 0;
    for i in 0..n {
        let digit = b / 10u64.pow(i) % 10;
        let whole = z + a * digit;
        let kept = if slip == Slip::DroppedWord { whole % (10 * r) } else { whole };
        let cut = if kept == whole { String::new() } else { format!(" = {whole}, in {} digits", n + 1) };
        z = board.line(format!("Round {i}: add A·B[{i}]"), format!("{z} + {a}·{digit}{cut}"), kept);
        board.mark_slip(kept != whole);

        let q =
            board.line(format!("Choose Q[{i}]"), format!("{}·{m_prime} mod 10", z % 10), z * m_prime % 10);
        let loses_carry = slip == Slip::LostCarry && q != 0;
        z = match loses_carry {
            true => board.line(
                "Drop the low digits, then add",
                format!("{} + {}", z / 10, q * m / 10),
                z / 10 + q * m / 10,
            ),
            false => board.line("Add Q·M, drop the zero", format!("({z} + {q}·{m}) / 10"), (z + q * m) / 10),
        };
        board.mark_slip(loses_carry);
    }
    let z = subtract_if_needed(&mut board, z, m, slip == Slip::NoSubtraction);
    judge(board, numbers, r, z, slip)
}
