//! A client's whole frame: pushes, advance and samples, against a ring for each entity.
//!
//! Arguments name the scenes to play; with none, all are played.

mod client;
mod library;
mod payloads;
mod race;
mod rings;
mod script;
mod threads;

use library::{Interpolator, Streams};
use payloads::{Character, CurvedPose, Payload, Pose, WidePose};
use race::{agreement, race};
use rings::Rings;
use script::{Churn, Drawing, Scene};

const EVEN: Scene =
    Scene { count: 1000, is_rough: false, is_shuffled: false, slow_delay: 0.0, churn: Churn::None };
const ROUGH: Scene = Scene { is_rough: true, ..EVEN };
const FEW: Scene = Scene { count: 64, ..EVEN };

/// Gives the nanoseconds of the subject, and then of what it is compared with.
type Contest = fn(Scene) -> [f64; 2];

fn against_rings<P: Payload, const BATCHED: bool>(scene: Scene) -> [f64; 2] {
    // A comparison means nothing unless both draw the same poses.
    let least = if scene.is_rough || scene.churn != Churn::None { 0.94 } else { 1.0 };
    let alike = agreement::<P, Interpolator<BATCHED>, Rings<P>>(scene);
    assert!(alike >= least, "only {alike} of the poses agree");
    race::<P, Interpolator<BATCHED>, Rings<P>>(scene)
}

fn client_drawing<const FLAGS: u32>(scene: Scene) -> [f64; 2] {
    race::<Pose, Drawing<client::Client<FLAGS>>, Drawing<Rings<Pose>>>(scene)
}

fn two_threads_against_one(scene: Scene) -> [f64; 2] {
    let [one, two] = threads::one_and_two(scene);
    [two, one]
}

fn main() {
    let poses: Contest = against_rings::<Pose, true>;
    let contests: &[(&str, Scene, Contest)] = &[
        ("even", EVEN, poses),
        ("rough", ROUGH, poses),
        ("rough_10000", Scene { count: 10_000, ..ROUGH }, poses),
        ("churn_timed", Scene { churn: Churn::Timed, ..EVEN }, poses),
        ("churn_immediate", Scene { churn: Churn::Immediate, ..EVEN }, poses),
        ("single_calls", FEW, against_rings::<Pose, false>),
        ("streams", FEW, race::<Pose, Streams, Rings<Pose>>),
        ("client_drawing", ROUGH, client_drawing::<0>),
        ("client_with_parents", ROUGH, client_drawing::<{ tickline::ffi::TL_KIND_TAKES_PARENT }>),
        ("client_whole_frame", ROUGH, race::<Pose, client::Client<0>, Rings<Pose>>),
        ("rough_own_delays", Scene { slow_delay: 0.05, ..ROUGH }, poses),
        ("rough_drawn_shuffled", Scene { is_shuffled: true, ..ROUGH }, poses),
        ("rough_doubles", ROUGH, against_rings::<WidePose, true>),
        ("rough_hermite", ROUGH, against_rings::<CurvedPose, true>),
        ("rough_256_bytes", ROUGH, against_rings::<Character, true>),
        ("even_doubles", EVEN, against_rings::<WidePose, true>),
        ("even_hermite", EVEN, against_rings::<CurvedPose, true>),
        ("even_256_bytes", EVEN, against_rings::<Character, true>),
        ("two_threads", Scene { count: 10_000, ..ROUGH }, two_threads_against_one),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!(
        "{:<22}{:>10}{:>10}{:>15}",
        "ns an entity a frame", "Tickline", "baseline", "times as fast"
    );
    for &(name, scene, contest) in contests {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            let [ours, theirs] = contest(scene);
            println!("{name:<22}{ours:>10.1}{theirs:>10.1}{:>15.2}", theirs / ours);
        }
    }
}
