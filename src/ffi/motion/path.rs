//! The path handle.

use bytemuck::{Pod, Zeroable};

use super::pose::{store_pose, tl_pose};
use crate::Result;
use crate::error::within_limit;
use crate::ffi::boundary::{
    Out, SizedStruct, Table, Tag, call, init, items, items_mut, read_config,
};
use crate::ffi::status::TL_OK;
use crate::motion::{Axis, Ends, Facing, Path, PathConfig, Shape, variant};

static PATHS: Table<Path> = Table::new(Tag::Path, "path");

/// A smooth curve through every point.
pub const TL_PATH_SHAPE_CURVED: u32 = 0;
/// Straight lines between the points.
pub const TL_PATH_SHAPE_STRAIGHT: u32 = 1;

/// Whatever passes an end stands still there.
pub const TL_PATH_ENDS_CLAMPED: u32 = 0;
/// The path carries straight on past both ends.
pub const TL_PATH_ENDS_EXTENDED: u32 = 1;
/// The last point joins the first, and distances wrap.
pub const TL_PATH_ENDS_CLOSED: u32 = 2;

/// Poses face along the path, uphill and downhill, without rolling: a train.
pub const TL_PATH_FACING_ALONG: u32 = 0;
/// Poses face along the path, but stay level: a cable car.
pub const TL_PATH_FACING_LEVEL: u32 = 1;
/// Poses do not turn: a lift.
pub const TL_PATH_FACING_FIXED: u32 = 2;

/// Unreal's forward.
pub const TL_AXIS_X: u32 = 0;
/// Unity's up.
pub const TL_AXIS_Y: u32 = 1;
/// Unity's forward, and Unreal's up.
pub const TL_AXIS_Z: u32 = 2;
/// Against X.
pub const TL_AXIS_NEGATIVE_X: u32 = 3;
/// Against Y.
pub const TL_AXIS_NEGATIVE_Y: u32 = 4;
/// Against Z.
pub const TL_AXIS_NEGATIVE_Z: u32 = 5;

/// A track that is travelled by true distance. Every machine builds its own from the same points.
/// It never changes, so any number of threads may sample it at once.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct tl_path {
    pub id: u64,
}

/// How to build a path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct tl_path_config {
    /// Set by `tl_path_config_init`.
    pub size: u32,
    /// A `TL_PATH_SHAPE_`. Default: curved.
    pub shape: u32,
    /// A `TL_PATH_ENDS_`. Default: clamped.
    pub ends: u32,
    /// A `TL_PATH_FACING_`. Default: along.
    pub facing: u32,
    /// The `TL_AXIS_` that is up, for both the world and the model. Default: Y.
    pub up: u32,
    /// The `TL_AXIS_` of the model's nose. Default: Z.
    pub forward: u32,
}

impl SizedStruct for tl_path_config {}

impl Default for tl_path_config {
    fn default() -> Self {
        let PathConfig { shape, ends, facing, up, forward } = PathConfig::default();
        Self {
            size: size_of::<Self>() as u32,
            shape: shape as u32,
            ends: ends as u32,
            facing: facing as u32,
            up: up as u32,
            forward: forward as u32,
        }
    }
}

impl tl_path_config {
    fn to_config(self) -> Result<PathConfig> {
        let axes = [Axis::X, Axis::Y, Axis::Z, Axis::NegativeX, Axis::NegativeY, Axis::NegativeZ];
        Ok(PathConfig {
            shape: variant("shape", &[Shape::Curved, Shape::Straight], self.shape)?,
            ends: variant("ends", &[Ends::Clamped, Ends::Extended, Ends::Closed], self.ends)?,
            facing: variant("facing", &[Facing::Along, Facing::Level, Facing::Fixed], self.facing)?,
            up: variant("up", &axes, self.up)?,
            forward: variant("forward", &axes, self.forward)?,
        })
    }
}

/// Fills in the defaults. Pass `sizeof(tl_path_config)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_path_config_init(config: *mut tl_path_config, size: u32) -> i32 {
    call(|| unsafe { init("config", config, size) })
}

/// Builds a path through 2 to 65,536 points, each x, y, z. Neighbours must differ, but a closed
/// path may repeat its first point as its last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_path_create(
    config: *const tl_path_config,
    points: *const f64,
    point_count: u32,
    path: *mut tl_path,
) -> i32 {
    call(|| {
        let out = unsafe { Out::required("path", path) }?;
        let config = unsafe { read_config("config", config) }?.to_config()?;
        within_limit("point_count", point_count as usize, 2, Path::MAX_POINTS)?;
        let points = unsafe { items("points", points.cast(), point_count) }?;
        out.set(tl_path { id: PATHS.insert(Path::new(&config, points)?)? });
        Ok(TL_OK)
    })
}

/// Frees a path. A null handle is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn tl_path_destroy(path: tl_path) -> i32 {
    call(|| PATHS.remove(path.id).map(|()| TL_OK))
}

unsafe fn measure(
    path: tl_path,
    name: &'static str,
    out: *mut f64,
    distance: impl FnOnce(&Path) -> Result<f64>,
) -> i32 {
    call(|| {
        unsafe { Out::required(name, out) }?.set(distance(&*PATHS.shared(path.id)?)?);
        Ok(TL_OK)
    })
}

/// The distance from end to end, or once around.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_path_get_length(path: tl_path, length: *mut f64) -> i32 {
    unsafe { measure(path, "length", length, |path| Ok(path.length())) }
}

/// The distance at which the path passes point `index`: a station or a floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_path_distance_of_point(
    path: tl_path,
    index: u32,
    distance: *mut f64,
) -> i32 {
    unsafe { measure(path, "distance", distance, |path| path.distance_of_point(index as usize)) }
}

/// On a closed path, the first distance at or after `from` that is the same place as `station`:
/// what to give `tl_train_stop_at`. On an open one, `station`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_path_distance_ahead(
    path: tl_path,
    from: f64,
    station: f64,
    distance: *mut f64,
) -> i32 {
    unsafe { measure(path, "distance", distance, |path| path.distance_ahead(from, station)) }
}

/// The pose at `distance`, of something that moves along the path at `speed`: pass a sample's
/// `value` and `velocity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_path_sample(
    path: tl_path,
    distance: f64,
    speed: f64,
    pose: *mut tl_pose,
) -> i32 {
    call(|| unsafe { store_pose("pose", pose, PATHS.shared(path.id)?.pose(distance, speed)?) })
}

/// One pose for each car, centred on `distance` plus its offset: negative for those behind. Its two
/// axles stand on the path `wheelbase` apart, so it cuts across bends; with 0 it follows them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tl_path_sample_cars(
    path: tl_path,
    distance: f64,
    speed: f64,
    wheelbase: f64,
    offsets: *const f64,
    car_count: u32,
    poses: *mut tl_pose,
) -> i32 {
    call(|| {
        let offsets = unsafe { items("offsets", offsets, car_count) }?;
        let poses = unsafe { items_mut("poses", poses, car_count) }?;
        let path = PATHS.shared(path.id)?;
        for (pose, car) in poses.iter_mut().zip(path.cars(distance, speed, wheelbase, offsets)?) {
            *pose = car.into();
        }
        Ok(TL_OK)
    })
}
