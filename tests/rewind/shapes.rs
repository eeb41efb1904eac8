//! Rays and spheres against single shapes, checked by a signed distance that knows nothing of rays.

use glam::{DQuat, DVec3};
use proptest::prelude::*;
use tickline::rewind::{Body, Claim, Filter, Hit, Hitbox, Pose, Ray, Rewind, Shape, Sphere};

use crate::stage::*;
use crate::support::seeded;

const CAPSULE: Shape = Shape::Capsule { half_axis: [0.0, 1.0, 0.0], radius: 0.5 };
const CUBE: Shape = Shape::Box { half_extents: [0.5; 3] };
const BALL: Shape = Shape::Sphere { radius: 0.5 };

fn holding(root: Pose, hitbox: Hitbox) -> Rewind {
    let mut rewind = configured(|config| (config.history, config.max_rewind) = (0.0, 0.0)).unwrap();
    rewind.begin_tick(0).unwrap();
    rewind.record(&Body::new(TARGET, root), &[hitbox]).unwrap();
    rewind
}

fn cast_into(rewind: &Rewind, ray: Ray) -> Option<Hit> {
    rewind.scene(&Claim::present(0)).unwrap().raycast(&ray, &Filter::default()).unwrap()
}

fn cast(shape: Shape, origin: [f64; 3], direction: [f64; 3]) -> Option<Hit> {
    cast_into(&holding(Pose::default(), Hitbox::new(shape, [0.0; 3])), Ray::new(origin, direction))
}

#[test]
fn a_ray_along_a_capsules_axis_meets_its_end() {
    let hit = cast(CAPSULE, [0.0, 5.0, 0.0], [0.0, -2.0, 0.0]).unwrap();
    assert_eq!((hit.distance, hit.point, hit.normal), (3.5, [0.0, 1.5, 0.0], [0.0, 1.0, 0.0]));
    for tilt in [0.0, 1e-300, 1e-15, 1e-13, 1e-9] {
        let hit = cast(CAPSULE, [0.3, -5.0, 0.0], [tilt, 1.0, 0.0]).unwrap();
        assert!((hit.distance - 3.6).abs() < 1e-8, "{hit:?}");
        assert_eq!(cast(CAPSULE, [0.5001, -5.0, 0.0], [tilt, 1.0, 0.0]), None);
    }
}

#[test]
fn a_ray_from_inside_hits_at_once_and_one_that_points_away_misses() {
    for shape in [BALL, CAPSULE, CUBE] {
        let hit = cast(shape, [0.1, 0.2, 0.0], [1.0, 0.0, 0.0]).unwrap();
        assert_eq!((hit.distance, hit.point, hit.normal), (0.0, [0.1, 0.2, 0.0], [-1.0, 0.0, 0.0]));
        assert_eq!(cast(shape, [0.501, 0.0, 0.0], [1.0, 0.0, 0.0]), None);
    }
}

#[test]
fn a_graze_is_judged_to_a_nanometre_from_a_thousand_kilometres() {
    for shape in [BALL, CAPSULE, CUBE] {
        let hits = |x| cast(shape, [x, 0.0, -1e6], [0.0, 0.0, 1.0]).is_some();
        assert_eq!([0.5 - 1e-9, 0.5, 0.5 + 1e-9].map(hits), [true, true, false], "{shape:?}");
    }
}

#[test]
fn a_ray_ends_at_its_range() {
    let rewind = holding(Pose::default(), ball(0.5));
    let reaches = |range| {
        let mut ray = Ray::new([-3.0, 0.0, 0.0], [7.0, 0.0, 0.0]);
        ray.max_distance = range;
        cast_into(&rewind, ray).is_some()
    };
    assert_eq!([1e-9, 2.499, 2.501].map(reaches), [false, false, true]);
}

#[test]
fn shapes_of_no_thickness_give_numbers() {
    let pane = Shape::Box { half_extents: [1.0, 1.0, 0.0] };
    let stub = Shape::Capsule { half_axis: [0.0; 3], radius: 1e-30 };
    for shape in [pane, stub, Shape::Sphere { radius: 1e-30 }] {
        let hit = cast(shape, [0.0, 0.0, -2.0], [0.0, 0.0, 1.0]).unwrap();
        assert_eq!((hit.distance, hit.normal), (2.0, [0.0, 0.0, -1.0]));
    }
}

#[derive(Debug)]
struct Placed {
    root: Pose,
    hitbox: Hitbox,
}

impl Placed {
    /// Negative inside. `point` is measured from the root along the world's axes.
    fn signed_distance(&self, point: DVec3) -> f64 {
        let wide = |vector: [f32; 3]| DVec3::from(vector.map(f64::from));
        let undo = |rotation| DQuat::from_array(rotation).normalize().inverse();
        let local = undo(self.hitbox.rotation.map(f64::from))
            * (undo(self.root.rotation) * point - wide(self.hitbox.center));
        match self.hitbox.shape {
            Shape::Sphere { radius } => local.length() - f64::from(radius),
            Shape::Capsule { half_axis, radius } => {
                let axis = wide(half_axis);
                let past_end = local.dot(axis.normalize()).abs() - axis.length();
                local.reject_from(axis).length().hypot(past_end.max(0.0)) - f64::from(radius)
            }
            Shape::Box { half_extents } => {
                let past_faces = local.abs() - wide(half_extents);
                past_faces.max(DVec3::ZERO).length() + past_faces.max_element().min(0.0)
            }
            _ => unreachable!("no other shape is generated"),
        }
    }

    /// How far a ray gets before it is within `margin` of the shape, by safe steps.
    fn march(&self, origin: DVec3, direction: DVec3, margin: f64) -> Option<f64> {
        let mut travelled = 0.0;
        while travelled < 30.0 {
            let gap = self.signed_distance(origin + direction * travelled) - margin;
            if gap < 1e-6 {
                return Some(travelled);
            }
            travelled += gap;
        }
        None
    }
}

fn point(reach: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-reach..reach).prop_map(DVec3::from)
}

/// At the origin, or as far from it as the Moon is from the Earth.
fn placed() -> impl Strategy<Value = Placed> {
    let (size, turn) = (|| 0.05..1.5f32, || point(3.0).prop_map(DQuat::from_scaled_axis));
    let shape = prop_oneof![
        size().prop_map(|radius| Shape::Sphere { radius }),
        (point(1.0), size())
            .prop_map(|(axis, radius)| Shape::Capsule { half_axis: axis.as_vec3().into(), radius }),
        [size(), size(), size()].prop_map(|half_extents| Shape::Box { half_extents }),
    ];
    (shape, point(0.7), turn(), prop_oneof![point(1.0), point(4e8)], turn()).prop_map(
        |(shape, center, tilt, position, heading)| {
            let mut hitbox = Hitbox::new(shape, center.as_vec3().into());
            hitbox.rotation = tilt.as_quat().into();
            Placed { root: Pose { position: position.into(), rotation: heading.into() }, hitbox }
        },
    )
}

const MARGIN: f64 = 1e-5;

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn a_ray_stops_where_marching_does(placed in placed(), from in point(2.5), aim in point(1.2)) {
        let (root, direction) = (DVec3::from(placed.root.position), (aim - from).normalize());
        let ray = Ray::new((root + from).into(), (aim - from).into());
        let hit = cast_into(&holding(placed.root, placed.hitbox), ray);
        let [swollen, shrunk] = [MARGIN, -MARGIN].map(|margin| placed.march(from, direction, margin));
        let distances = [swollen, hit.map(|hit| hit.distance), shrunk];
        prop_assert!(distances.map(|d| d.unwrap_or(f64::INFINITY)).is_sorted(), "{distances:?}");
        if let Some(hit) = hit.filter(|hit| hit.distance > 0.0) {
            let (point, normal) = (DVec3::from(hit.point) - root, DVec3::from(hit.normal));
            prop_assert!(point.abs_diff_eq(from + direction * hit.distance, MARGIN));
            prop_assert!((placed.signed_distance(point + normal) - 1.0).abs() < MARGIN);
        }
    }

    #[test]
    fn a_swept_sphere_stops_where_marching_does(
        placed in placed(),
        from in point(3.5),
        aim in point(2.0),
        radius in 0.01..1.0,
    ) {
        let (root, direction) = (DVec3::from(placed.root.position), (aim - from).normalize());
        let (rewind, mut filter) = (holding(placed.root, placed.hitbox), Filter::default());
        filter.ray_radius = radius;
        let ray = Ray::new((root + from).into(), direction.into());
        let hit = rewind.scene(&Claim::present(0)).unwrap().raycast(&ray, &filter).unwrap();
        let [swollen, shrunk] = [MARGIN, -MARGIN].map(|it| placed.march(from, direction, radius + it));
        let distances = [swollen, hit.map(|hit| hit.distance), shrunk];
        prop_assert!(distances.map(|d| d.unwrap_or(f64::INFINITY)).is_sorted(), "{distances:?}");
        if let Some(hit) = hit.filter(|hit| hit.distance > 0.0) {
            let (point, normal) = (DVec3::from(hit.point) - root, DVec3::from(hit.normal));
            prop_assert!(placed.signed_distance(point).abs() < MARGIN);
            prop_assert!((point + normal * radius).abs_diff_eq(from + direction * hit.distance, MARGIN));
        }
    }

    #[test]
    fn a_sphere_touches_what_is_within_its_radius(
        placed in placed(),
        center in point(2.5),
        radius in 0.0..2.0,
    ) {
        let (root, rewind) = (DVec3::from(placed.root.position), holding(placed.root, placed.hitbox));
        let (sphere, mut hits) = (Sphere::new((root + center).into(), radius), [Hit::default()]);
        let scene = rewind.scene(&Claim::present(0)).unwrap();
        let found = scene.overlap_sphere(&sphere, &Filter::default(), &mut hits).unwrap();
        let gap = placed.signed_distance(center).max(0.0);
        prop_assume!((gap - radius).abs() > MARGIN);
        prop_assert_eq!(found, usize::from(gap < radius));
        if found == 1 {
            let point = DVec3::from(hits[0].point) - root;
            prop_assert!((hits[0].distance - gap).abs() < MARGIN);
            prop_assert!(placed.signed_distance(point) < MARGIN);
            prop_assert!((point + DVec3::from(hits[0].normal) * gap).abs_diff_eq(center, MARGIN));
        }
    }
}
