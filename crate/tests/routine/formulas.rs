use crate::{assert_says, failure, run};

const INPUTS: &str = "p: $10 = 12; q: $11 s8 = -5; list: $20 bytes(3) = 4 5 6";

fn value(formula: &str) -> String {
    run(
        "RTS",
        &[("inputs", INPUTS), ("outputs", &format!("f = {formula}"))],
    )
}

#[test]
fn operators_and_functions_give_what_arithmetic_does() {
    for (formula, expected) in [
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("10 - 3 - 2", "5"),
        ("2 ** 3 ** 2", "512"),
        ("-2 ** 2 + 2 ** -1", "-3.5"),
        ("q // 2", "-3"),
        ("q % 3 + p %10", "3"),
        ("%101 | $10 ^ 0x30 & 255", "37"),
        ("p & 4 == 4", "1"),
        ("1 << 4 + 1", "32"),
        ("(q >> 1) + ~p", "-16"),
        ("p > q && !(q >= 0) || 0", "1"),
        ("q < 0 ? 1 : p < 0 ? 2 : 3", "1"),
        ("hypot(p, q) + sqrt(16)", "17"),
        (
            "degrees(atan2(1, 1)) + sin(pi / 2) + cos(radians(60))",
            "46.5",
        ),
        (
            "min(p, q, 0) + max(p, 1) + clamp(p, 0, 9) + abs(q) * sign(q)",
            "11",
        ),
        ("floor(-1.5) + ceil(1.2) + round(2.5) + trunc(-1.9)", "2"),
        ("u8(q) + s8(255)", "250"),
        ("list[p - 10] + cycles", "12"),
        ("1 / 3", "0.333"),
    ] {
        assert_eq!(value(formula), expected, "{formula}");
    }
}

#[test]
fn what_has_no_value_says_so() {
    for formula in [
        "1 / 0",
        "sqrt(q)",
        "list[3]",
        "1 / 0 > 1",
        "(0 / 0) & 1",
        "max(1 / 0, 1)",
    ] {
        assert_eq!(value(formula), "no value", "{formula}");
    }
    assert_eq!(value("p == 12 ? 7 : 1 / 0"), "7");
    assert_eq!(value("p == 0 && 1 / 0"), "0");
}

#[test]
fn formulas_use_outputs_earlier_formulas_and_inputs_without_a_place() {
    let outputs =
        "gain = out.n - in.n; n: $10; ok choice(no, yes) = gain == wanted; wide hex = 300";
    let attributes = [
        ("inputs", "n: $10 = 4; wanted: 0..9 = 1"),
        ("outputs", outputs),
    ];
    assert_eq!(run("INC $10\nRTS", &attributes), "1|5|yes|$12C");
}

#[test]
fn each_mistake_is_named() {
    let deep = format!("{}1{}", "(".repeat(500), ")".repeat(500));
    let tall = format!("{}1{}", "1+(".repeat(40), ")".repeat(40));
    for (formula, words) in [
        ("p + r", "\"r\" is not an input or an output"),
        ("sqr(p)", "no function \"sqr\""),
        ("hypot(p)", "takes 2 numbers"),
        ("(p + 1", "ends where it needs \")\""),
        ("p +", "needs a number or a name"),
        ("2 p", "needs an operator such as + or * before \"p\""),
        ("p = 1", "write =="),
        ("0 < p < 9", "join two comparisons"),
        ("list + 1", "list is an array"),
        ("f + 1", "only the formulas before it"),
        ("alert(document.cookie)", "no function \"alert\""),
        (&deep, "nested too deeply"),
        (&tall, "nested too deeply"),
        (&"1+".repeat(5000), "at most 4096"),
    ] {
        assert_says(
            &failure(
                "RTS",
                &[("inputs", INPUTS), ("outputs", &format!("f = {formula}"))],
            ),
            words,
        );
    }
}
