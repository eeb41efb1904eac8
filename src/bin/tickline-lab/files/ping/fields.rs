//! The numbers in a line of `ping`.

/// The number that `text` begins with, and what follows it. Its decimal mark may be a comma.
pub fn leading_number(text: &str) -> Option<(f64, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(text);
    let decimals = text[whole..].strip_prefix(['.', ',']).map_or(0, digits);
    let (number, rest) = text.split_at(if decimals > 0 { whole + 1 + decimals } else { whole });
    Some((number.replace(',', ".").parse().ok().filter(|n: &f64| n.is_finite())?, rest))
}

pub fn first_number(text: &str) -> Option<f64> {
    Some(leading_number(&text[text.find(|c: char| c.is_ascii_digit())?..])?.0)
}

/// The milliseconds in `time=31.0 ms`, `Zeit<1ms` or `время=37мс`: the last field with a unit.
pub fn round_trip(line: &str) -> Option<f64> {
    line.rmatch_indices(['=', '<']).find_map(|(at, sign)| {
        let (number, rest) = leading_number(line[at + 1..].trim_start())?;
        let word = rest.split_whitespace().next()?;
        // A unit in another script may have lost its code page, so any such word will do, unless
        // it names the next field.
        let is_foreign = !word.starts_with(|c: char| c.is_ascii()) && !word.contains(['=', '<']);
        let is_unit = is_foreign || word.get(..2).is_some_and(|s| s.eq_ignore_ascii_case("ms"));
        // Only a time is ever a bound, and Spanish Windows cuts its unit short: `tiempo<1m`.
        if sign == "<" { Some(number / 2.0) } else { is_unit.then_some(number) }
    })
}
