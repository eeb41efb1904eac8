//! The output of `ping`, on each system and in each language.

use proptest::prelude::*;

use crate::files::{self, Options, Recording};
use crate::program::Folder;
use crate::support::seeded;

/// Each probe's milliseconds, with -1 for a loss; the seconds between the first two; and the note.
fn read(bytes: impl AsRef<[u8]>) -> (Vec<f64>, f64, String) {
    match files::read(bytes.as_ref(), &Options::default()) {
        Ok(Recording::Ping { rows, note, .. }) => {
            let times = rows.iter().map(|row| row.delay.map_or(-1.0, |d| files::rounded(d * 1e3)));
            (times.collect(), rows[1].sent - rows[0].sent, note)
        }
        other => panic!("{other:?} from {}", String::from_utf8_lossy(bytes.as_ref())),
    }
}

fn reply(number: u32, milliseconds: u32) -> String {
    format!("64 bytes from 192.0.2.1: icmp_seq={number} ttl=57 time={milliseconds} ms\n")
}

#[test]
fn linux_shows_its_losses_by_what_is_missing() {
    let (times, interval, note) = read(
        "$ ping -O -i 0.25 example.org
PING example.org (192.0.2.1) 56(84) bytes of data.
64 bytes from example.org (192.0.2.1): icmp_seq=2 ttl=57 time=31.5 ms
64 bytes from example.org (192.0.2.1): icmp_seq=2 ttl=57 time=90.0 ms (DUP!)
no answer yet for icmp_seq=3
64 bytes from example.org (192.0.2.1): icmp_seq=4 ttl=57 time=33 ms
64 bytes from example.org (192.0.2.1): icmp_seq=3 ttl=57 time=410 ms
From 192.0.2.254 icmp_seq=5 Destination Host Unreachable
ping: sendmsg: Network is unreachable
3/6 packets, 50% loss, min/avg/ewma/max = 31.5/158.1/80.2/410.0 ms
From 192.0.2.254: icmp_seq=7 Redirect Host(New nexthop: 192.0.2.9)
64 bytes from example.org (192.0.2.1): icmp_seq=7 ttl=57 time=0.045 ms
^C
--- example.org ping statistics ---
9 packets transmitted, 4 received, +1 duplicates, +1 errors, 55.5556% packet loss, time 2000ms
rtt min/avg/max/mdev = 0.045/112.909/410.000/151.3 ms, pipe 2",
    );
    assert_eq!(times, [-1.0, 31.5, 410.0, 33.0, -1.0, -1.0, 0.045, -1.0, -1.0]);
    assert_eq!(interval, 0.25);
    assert_eq!(note, "9 pings, 5 lost. They are 250.0 ms apart, by the closing line.");
}

#[test]
fn every_unix_gives_the_same_probes() {
    for (text, expected_interval) in [
        (
            "PING 2001:db8::1(2001:db8::1) 56 data bytes
[1800000000.030000] 64 bytes from 2001:db8::1: icmp_seq=1 ttl=57 time=30.0 ms
[1800000000.142500] 64 bytes from 2001:db8::1: icmp_seq=3 ttl=57 time=42.5 ms
--- 2001:db8::1 ping statistics ---
4 packets transmitted, 2 received, 50% packet loss, time 190ms",
            0.05,
        ),
        (
            "PING6(56=40+8+8 bytes) fe80::2%en0 --> fe80::1%en0
16 bytes from fe80::1%en0, icmp_seq=0 hlim=64 time=30.000 ms
16 bytes from fe80::1%en0, icmp_seq=2 hlim=64 time=42.500 ms
--- fe80::1%en0 ping6 statistics ---
4 packets transmitted, 2 packets received, 50.0% packet loss
round-trip min/avg/max/std-dev = 30.000/36.250/42.500/6.250 ms",
            1.0,
        ),
        (
            "PING 192.0.2.1 (192.0.2.1): 56 data bytes
17:05:59.930000 64 bytes from 192.0.2.1: icmp_seq=0 ttl=57 time=30.000 ms
92 bytes from 192.0.2.254: Destination Host Unreachable
Vr HL TOS  Len   ID Flg  off TTL Pro  cks      Src      Dst
 4  5  00 5400 1c2d   0 0000  3f  01 9a1b 192.0.2.7  192.0.2.1
Request timeout for icmp_seq 1
17:06:00.142500 64 bytes from 192.0.2.1: icmp_seq=2 ttl=57 time=42.500 ms
Request timeout for icmp_seq 3",
            0.1,
        ),
        (
            "PING 192.0.2.1 (192.0.2.1): 56 data bytes
64 bytes from 192.0.2.1: seq=0 ttl=57 time=30.000 ms
64 bytes from 192.0.2.1: seq=2 ttl=57 time=42.500 ms
--- 192.0.2.1 ping statistics ---
4 packets transmitted, 2 packets received, 50% packet loss",
            1.0,
        ),
        (
            "PING 192.0.2.1 (192.0.2.1) 56(84) 字节的数据。
64 字节，来自 192.0.2.1: icmp_seq=1 ttl=57 时间=30.0 毫秒
64 字节，来自 192.0.2.1: icmp_seq=3 ttl=57 时间=42.5 毫秒
--- 192.0.2.1 ping 统计 ---
已发送 4 个包， 已接收 2 个包, 50% 包丢失, 耗时 600 毫秒",
            0.2,
        ),
        (
            "Dec 25 17:05:59 64 bytes from 192.0.2.1: icmp_req=1 ttl=57 time=30,0 ms
Dec 25 17:06:00 64 bytes from 192.0.2.1: icmp_req=3 ttl=57 time=42,5 ms
Dec 25 17:06:01 4 packets transmitted, 2 received, 50% packet loss, time 1500ms",
            0.5,
        ),
    ] {
        let (times, interval, _) = read(text);
        assert_eq!((times, interval), (vec![30.0, -1.0, 42.5, -1.0], expected_interval), "{text}");
    }
}

#[test]
fn sequence_numbers_wrap() {
    let timeout = "Request timeout for icmp_seq 65538\n".to_owned();
    let lines = [reply(65533, 1), reply(0, 4), reply(65535, 3), reply(1, 5), timeout, reply(3, 7)];
    assert_eq!(read(lines.concat()).0, [1.0, -1.0, 3.0, 4.0, 5.0, -1.0, 7.0]);

    let mut long: String = (2..70_000).map(|number| reply(number % 65_536, 20)).collect();
    long.insert_str(0, "PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.\n");
    long += "70001 packets transmitted, 69998 received, 0% packet loss, time 1400000ms";
    assert_eq!(read(long).2, "70001 pings, 3 lost. They are 20.0 ms apart, by the closing line.");
}

#[test]
fn runs_in_one_file_are_put_end_to_end() {
    let replies: String = (1..=30).map(|number| reply(number, number)).collect();
    let announced = format!("PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.\n{replies}");
    for run in [replies, announced] {
        let (times, _, note) = read(run.repeat(2));
        assert!(times.into_iter().eq((1..=30).chain(1..=30).map(f64::from)));
        assert!(note.starts_with("60 pings in 2 runs, 0 lost."), "{note}");
    }
}

#[test]
fn short_runs_with_no_headings_are_not_duplicates() {
    let duplicate = reply(1, 99).replace("ms", "ms (DUP!)");
    let text = [reply(1, 10), reply(2, 11), duplicate, reply(1, 12), reply(1, 13), reply(2, 14)];
    assert_eq!(read(text.concat()).0, [10.0, 11.0, 12.0, 13.0, 14.0]);
}

#[test]
fn lines_that_were_cut_out_are_reported() {
    let totals = "9 packets transmitted, 8 received, 11% packet loss, time 8000ms";
    let (_, _, note) = read([&reply(1, 30), "...\n", &reply(9, 30), totals].concat());
    assert!(note.ends_with("6 of the lost were answered: the file lacks lines."), "{note}");
    let (_, _, note) = read([&reply(8, 30), &reply(9, 30), totals].concat());
    assert_eq!(note, "2 pings, 0 lost. They are 1000.0 ms apart, by the closing line.");
}

const HEADING: &str = "PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.\n";

/// The replies of `ping -D -i 0.05`, with a clock that is `late` by some seconds.
fn stamped(numbers: std::ops::Range<u32>, late: f64) -> String {
    let line = |n: u32| {
        let milliseconds = 30 + n % 7;
        let arrived = 1.8e9 + late + f64::from(n) / 20.0 + f64::from(milliseconds) / 1e3;
        format!("[{arrived:.6}] {}", reply(n % 65_536, milliseconds))
    };
    numbers.map(line).collect()
}

#[test]
fn probes_beyond_the_ends_are_lost_only_if_the_closing_line_says_so() {
    let totals = |sent: u32, received: u32| {
        format!("{sent} packets transmitted, {received} received, 1% packet loss, time 9000ms")
    };
    for (first, closing, expected) in [
        (30_000, String::new(), "200 pings, 0 lost."),
        (65_400, String::new(), "200 pings, 0 lost."),
        (65_400, totals(65_599, 65_590), "200 pings, 0 lost."),
        (65_400, totals(200, 200), "200 pings, 0 lost."),
        (1, totals(900, 890), "200 pings, 0 lost."),
        (3, totals(202, 202), "200 pings, 0 lost."),
        (51, totals(260, 250), "210 pings, 10 lost."),
        (3, String::new(), "202 pings, 2 lost."),
        (51, totals(260, 200), "260 pings, 60 lost."),
    ] {
        let (times, _, note) =
            read([HEADING, &stamped(first..first + 200, 0.0), &closing].concat());
        assert!(note.starts_with(expected), "from {first}, {closing}: {note}");
        let is_whole = matches!(times.len(), 202 | 260);
        assert_eq!(note.contains("excerpt"), !is_whole, "{note}");
        assert_eq!(times[0] < 0.0, is_whole);
    }
}

#[test]
fn a_pause_in_the_stamps_is_left_out_with_a_warning() {
    let folder = Folder::new()
        .with("steady.txt", stamped(1..201, 0.0))
        .with("slept.txt", stamped(1..102, 0.0) + &stamped(102..201, 600.0))
        .with("runs.txt", stamped(1..102, 0.0) + HEADING + &stamped(1..100, 605.0))
        .with("outage.txt", stamped(1..102, 0.0) + &stamped(400..500, 0.0));
    let warning = "A gap of 600 s with no rows, after 5 s, is left out.\n";
    for file in ["slept.txt", "runs.txt"] {
        assert_eq!(folder.finish(&format!("tune {file}")).2, format!("warning: {file}: {warning}"));
    }
    let output = folder.run("tune slept.txt").replace(&format!("Note: {warning}"), "");
    assert_eq!(output, folder.run("tune steady.txt"));
    assert_eq!(folder.finish("tune outage.txt").2, "");
}

#[test]
fn a_pause_may_span_midnight() {
    let stamps = ["23:59:57.030", "23:59:58.030", "23:59:59.030", "00:09:59.030", "00:10:00.030"];
    let text: String = (0..).zip(stamps).map(|(n, at)| format!("{at} {}", reply(n, 30))).collect();
    let Ok(Recording::Ping { gaps, .. }) = files::read(text.as_bytes(), &Options::default()) else {
        panic!("{text}");
    };
    assert!(matches!(gaps[..], [gap] if gap.after == 2.0 && gap.length.round() == 600.0));
}

#[test]
fn windows_gives_the_same_probes_in_every_language() {
    for text in [
        "Notes:
Taken at home.
C:\\> ping -t example.org
Pinging example.org [192.0.2.1] with 32 bytes of data:
Request timed out.
Reply from 192.0.2.1: bytes=32 time=31ms TTL=57
Reply from 192.0.2.254: Destination host unreachable.
Reply from 192.0.2.1: bytes=32 time<1ms TTL=57
PING: transmit failed. General failure. 

Ping statistics for 192.0.2.1:
    Packets: Sent = 5, Received = 3, Lost = 2 (40% loss),
Approximate round trip times in milli-seconds:
    Minimum = 0ms, Maximum = 31ms, Average = 15ms
Control-C
^C
That was all.",
        "Ping wird ausgeführt für 2001:db8::1 mit 32 Bytes Daten:
Zeitüberschreitung der Anforderung.
Antwort von 2001:db8::1: Zeit=31ms
Allgemeiner Fehler.
Antwort von 2001:db8::1: Zeit<1ms
Zielhost nicht erreichbar.
Ping-Statistik für 2001:db8::1:
    Pakete: Gesendet = 5, Empfangen = 2, Verloren = 3
    (60% Verlust),",
        "Envoi d’une requête 'Ping'  192.0.2.1 avec 32 octets de données\u{a0}:
Délai d’attente de la demande dépassé.
Réponse de 192.0.2.1\u{a0}: octets=32 temps=31\u{a0}ms TTL=57
Réponse de 192.0.2.254\u{a0}: Impossible de joindre l’hôte de destination.
Réponse de 192.0.2.1\u{a0}: octets=32 temps<1ms TTL=57
Délai d’attente de la demande dépassé.
PS C:\\Users\\Zoé>",
        "Haciendo ping a 192.0.2.1 con 32 bytes de datos:
Tiempo de espera agotado para esta solicitud.
Respuesta desde 192.0.2.1: bytes=32 tiempo=31ms TTL=57
Estadísticas de ping para 192.0.2.1:
    Paquetes: enviados = 2, recibidos = 1, perdidos = 1
    (50% perdidos),
Tiempos aproximados de ida y vuelta en milisegundos:
    Mínimo = 31ms, Máximo = 31ms, Media = 31ms
Control-Interrumpir
Tiempo de espera agotado para esta solicitud.
Respuesta desde 192.0.2.1: bytes=32 tiempo<1m TTL=57
Error general.",
        "29.12.2026 10:00:00 - 
29.12.2026 10:00:00 - Pinging 192.0.2.1 with 32 bytes of data:
29.12.2026 10:00:05 - Request timed out.
29.12.2026 10:00:05 - Reply from 192.0.2.1: bytes=32 time=31ms TTL=57
29.12.2026 10:00:07 - Reply from 192.0.2.254: TTL expired in transit.
29.12.2026 10:00:08 - Reply from 192.0.2.1: bytes=68 (sent 100) time<1ms TTL=57
29.12.2026 10:00:13 - Request timed out.",
        "Обмен пакетами с 192.0.2.1 по с 32 байтами данных:
Превышен интервал ожидания для запроса.
Ответ от 192.0.2.1: число байт=32 время=31мс TTL=57
Превышен интервал ожидания для запроса.
Ответ от 192.0.2.1: число байт=32 время<1мс TTL=57
Превышен интервал ожидания для запроса.
Статистика Ping для 192.0.2.1:
    Пакетов: отправлено = 5, получено = 2, потеряно = 3
    (60% потерь)
Приблизительное время приема-передачи в мс:
    Минимальное = 0мсек, Максимальное = 31 мсек, Среднее = 15 мсек",
        "192.0.2.1 に ping を送信しています 32 バイトのデータ:
要求がタイムアウトしました。
192.0.2.1 からの応答: バイト数 =32 時間 =31ms TTL=57
要求がタイムアウトしました。
192.0.2.1 からの応答: バイト数 =32 時間 <1ms TTL=57
要求がタイムアウトしました。
192.0.2.1 の ping 統計:
    パケット数: 送信 = 5、受信 = 2、損失 = 3 (60% の損失)、",
    ] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let code_page = text.chars().map(|c| if c.is_ascii() { c as u8 } else { 0xAC }).collect();
        for bytes in [Vec::from(text), utf16, code_page] {
            let (times, interval, note) = read(bytes);
            assert_eq!((times, interval), (vec![-1.0, 31.0, -1.0, 0.5, -1.0], 1.0), "{text}");
            assert!(note.contains("one second is assumed"), "{note}");
        }
    }
}

#[test]
fn colour_codes_are_not_counts() {
    let totals = "\u{1b}[31m3 packets transmitted, 1 received, 66% packet loss, time 40ms\u{1b}[0m";
    assert_eq!(read(reply(1, 30) + totals).0, [30.0, -1.0, -1.0]);
}

#[test]
fn a_table_that_quotes_ping_is_a_table() {
    let text = reply(1, 30) + "send_s,delay_ms\n0,20\n";
    assert!(matches!(files::read(text.as_bytes(), &Options::default()), Ok(Recording::Table(_))));
}

#[test]
fn ping_is_tuned_as_a_table_of_its_round_trips() {
    let probes = || (0..200).filter(|n| n % 50 != 7).map(|n| (n, 60 + n * n % 23));
    let cell = |n| probes().find(|probe| probe.0 == n).map_or(String::new(), |p| p.1.to_string());
    let table: String =
        (0..200).map(|n| format!("{},{}\n", f64::from(n) / 20.0, cell(n))).collect();
    let folder = Folder::new()
        .with("ping.txt", probes().map(|(n, time)| reply(n, time)).collect::<String>())
        .with("table.csv", format!("send_s,delay_ms\n{table}"))
        .with("dead.txt", "From 192.0.2.254 icmp_seq=1 Destination Host Unreachable\n");
    let output = folder.run("tune ping.txt --interval 0.05");
    let note = "Note: 200 pings, 4 lost. They are 50.0 ms apart, by --interval.\n";
    assert_eq!(output.replace(note, ""), folder.run("tune table.csv --round-trip"));
    assert!(output.contains(note) && output.contains("fastest round trip, 30.0 ms"), "{output}");
    folder.assert_refuses("tune dead.txt", "holds no reply");
    folder.assert_refuses("tune ping.txt --delay-column rtt", "no columns to choose");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn probes_survive_loss_duplicates_and_reordering(
        first in prop_oneof![2..100u32, 65_500..65_536u32],
        fates in prop::collection::vec((0..3usize, 0..6u32), 1..60),
    ) {
        let last = fates.len() as u32 + 1;
        let (mut arrivals, mut expected) = (vec![(0, 0), (last, last)], vec![100.0]);
        for (n, &(copies, lateness)) in (1..).zip(&fates) {
            arrivals.extend(std::iter::repeat_n((n + lateness, n), copies));
            expected.push(if copies == 0 { -1.0 } else { f64::from(100 + n) });
        }
        expected.push(f64::from(100 + last));
        arrivals.sort_unstable();
        let text: String = arrivals.iter().map(|(_, n)| reply((first + n) % 65_536, 100 + n)).collect();
        prop_assert_eq!(read(text).0, expected);
    }
}
