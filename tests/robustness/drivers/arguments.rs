//! The arguments of one call. Each buffer is a heap block of exactly the length that the call is
//! told, so that the address sanitizer sees a step past it.

use std::rc::Rc;

use super::abi::{ABI, Function, Number};
use super::dice::Dice;
use super::games::{entity_of, kind_for};
use super::header::Variable;
use super::payloads::Shape;
use super::scenes::Focus;
use super::world::World;

const COUNTS: [&str; 7] =
    ["count", "capacity", "frame_count", "car_count", "client_count", "point_count", "field_count"];
const ARRAYS: [&str; 15] = [
    "clients",
    "stops",
    "payloads",
    "frames",
    "entities",
    "times",
    "flags",
    "statuses",
    "states",
    "hitboxes",
    "hits",
    "poses",
    "offsets",
    "round_trips",
    "points",
];

pub struct Buffer {
    pub parameter: &'static Variable,
    pub bytes: Box<[u8]>,
    pub stride: usize,
    /// Of the payloads in it.
    pub shape: Option<Rc<Shape>>,
}

pub struct Arguments {
    function: &'static Function,
    words: Vec<Option<u64>>,
    pub buffers: Vec<Buffer>,
    pub has_dead_handle: bool,
    /// Of the snapshots or states, and of the inputs.
    pub shapes: [Rc<Shape>; 2],
    /// Of a game's kinds, and which of them the call is about.
    pub kinds: Vec<Rc<Shape>>,
    kind: Option<usize>,
}

impl Arguments {
    pub fn new(world: &mut World, function: &'static Function) -> Self {
        let mut this = Self {
            function,
            words: vec![None; function.parameters.len()],
            buffers: Vec::new(),
            has_dead_handle: false,
            shapes: Default::default(),
            kinds: Vec::new(),
            kind: None,
        };
        // Handles decide the buffers, and buffers their lengths.
        for (index, parameter) in function.parameters.iter().enumerate() {
            if !parameter.is_pointer && parameter.base.starts_with("tl_") {
                this.words[index] = Some(this.handle(world, &parameter.base));
            }
        }
        if !this.kinds.is_empty() && function.name != "tl_schema_add_kind" {
            this.choose_subject(world);
        }
        for (index, parameter) in function.parameters.iter().enumerate() {
            if parameter.is_pointer {
                let mut buffer = this.buffer(world, parameter);
                let is_null =
                    parameter.name != "config" && world.dice.is_wild() && world.dice.one_in(4)
                        || parameter.name == "times" && !world.dice.one_in(3)
                        || parameter.name == "view" && this.kind.is_some() && world.dice.one_in(2);
                this.words[index] =
                    Some(if is_null { 0 } else { buffer.bytes.as_mut_ptr() as u64 });
                this.buffers.extend((!is_null).then_some(buffer));
            }
        }
        for (word, Variable { name, base, .. }) in this.words.iter_mut().zip(&function.parameters) {
            word.get_or_insert_with(|| world.number(&function.name, name, Number::of(base)));
        }
        this
    }

    pub fn words(&self) -> Vec<u64> {
        self.words.iter().flatten().copied().collect()
    }

    pub fn has_buffer(&self, name: &str) -> bool {
        self.buffers.iter().any(|buffer| buffer.parameter.name == name)
    }

    /// Makes a game's kind, entity and state suit each other, unless they are left to be wild.
    fn choose_subject(&mut self, world: &mut World) {
        let (name, dice) = (&self.function.name, &mut world.dice);
        let kind = kind_for(name, dice) % self.kinds.len();
        (self.kind, self.shapes[0]) = (Some(kind), self.kinds[kind].clone());
        let is_unknown = dice.is_wild();
        let number = if name.ends_with("_event") { 0 } else { kind };
        self.agree(
            &["kind"],
            if is_unknown { dice.pick(&[64, 1 << 31, usize::MAX]) } else { number },
        );
        if !dice.is_wild() {
            self.agree(&["entity"], entity_of(kind, dice.pick(&[0, 0, 0, 1])));
        }
    }

    /// Gives the first of these parameters that there is this value, unless it has one. Gives that.
    fn agree(&mut self, names: &[&str], value: usize) -> Option<usize> {
        let parameters = &self.function.parameters;
        let place = |name| parameters.iter().position(|p| !p.is_pointer && p.name == name);
        let index = names.iter().find_map(|name| place(*name))?;
        Some(*self.words[index].get_or_insert(value as u64) as usize)
    }

    fn handle(&mut self, world: &mut World, kind: &'static str) -> u64 {
        // A client and a host share one server.
        let seat =
            if kind == "tl_server" { 0 } else { world.seat } ^ usize::from(world.dice.is_wild());
        if world.dice.is_wild() && world.dice.one_in(2) {
            // Not random bits alone: they might name another thread's object.
            let foreign = world.objects.iter().find(|((other, _), _)| *other != kind);
            let foreign = foreign.map_or(1, |(_, object)| object.id);
            let stale = world.stale.get(kind).copied().unwrap_or(u64::MAX);
            self.has_dead_handle = true;
            return world.dice.pick(&[stale, stale, foreign, stale ^ 1 << 55, 1]);
        }
        let Some(object) = world.objects.get(&(kind, seat)) else { return 0 };
        let is_of_game = matches!(kind, "tl_schema" | "tl_server" | "tl_client");
        if let Some(shape) = &object.shape {
            self.shapes[usize::from(is_of_game || kind.starts_with("tl_input"))] = shape.clone();
        }
        self.kinds.extend_from_slice(&object.kinds);
        object.id
    }

    fn buffer(&mut self, world: &mut World, parameter: &'static Variable) -> Buffer {
        let name = parameter.name.as_str();
        let is_payload = name.contains("payload")
            || name == "state"
            || name == "input"
            || name == "states" && parameter.base == "void";
        let shape = is_payload.then(|| self.shapes[usize::from(name == "input")].clone());
        let (bytes, stride) = if name == "fields" {
            let fields = self.fields(world, &parameter.base);
            self.array(world, &parameter.base, fields)
        } else if ARRAYS.contains(&name) {
            let is_single = name == "frames" && !world.dice.one_in(8);
            let count = if is_single { 1 } else { world.dice.pick(&[2, 1, 3, 6, 6, 3, 0, 19]) };
            let count = self.agree(&COUNTS, count).unwrap() * if name == "points" { 3 } else { 1 };
            let mut items: Vec<_> = (0..count).map(|_| self.item(world, parameter)).collect();
            if name == "entities" && !world.dice.one_in(3) {
                let id = |index| self.kind.map_or(index, |kind| entity_of(kind, index)) as u64;
                items = (0..count).map(|index| id(index).to_le_bytes().into()).collect();
            }
            if name == "stops" && !world.dice.one_in(8) {
                items = (0..count).map(|stop| (stop as f64).to_le_bytes().into()).collect();
            }
            self.array(world, &parameter.base, items)
        } else {
            let mut item = self.item(world, parameter);
            if ABI.records.get(&parameter.base).is_some_and(|record| record.is_sized) {
                if world.dice.is_wild() && !name.contains("config") {
                    item.resize(4 + 4 * world.dice.below(item.len() / 4 + 2), 0);
                    Number::Bits32.write(item.len() as u64, &mut item);
                }
                self.agree(&["size"], item.len());
            }
            let stride = item.len();
            (item, stride)
        };
        Buffer { parameter, bytes: bytes.into(), stride, shape }
    }

    fn array(&mut self, world: &mut World, base: &str, items: Vec<Vec<u8>>) -> (Vec<u8>, usize) {
        let size = items.first().map_or(0, Vec::len);
        let is_strided = base == "void" || base.starts_with("tl_");
        let names = ["stride", "frame_stride", "field_stride"];
        let wanted = size + world.dice.pick(&[0, 0, 8, 3]);
        let stride = is_strided.then(|| self.agree(&names, wanted)).flatten().unwrap_or(size);
        (items.join(&vec![0; stride - size][..]), stride)
    }

    fn fields(&mut self, world: &mut World, kind: &'static str) -> Vec<Vec<u8>> {
        let is_input = kind == "tl_input_field";
        let mut shape = match is_input {
            true => Shape::of_input(&mut Dice::new(&world.input_seed)),
            false if world.is_game => {
                let mode = world.next_mode();
                Shape::of_kind(&mut world.dice, mode)
            }
            false => Shape::of_snapshot(&mut world.dice),
        };
        for field in &mut shape.fields {
            shape.is_damaged |= world.derange(kind, field);
        }
        if world.dice.is_wild() {
            shape.size = world.dice.pick(&[shape.size + 1, 1024, 1025, 65_537, 0]);
            shape.is_damaged = true;
        }
        self.agree(&["payload_size", "input_size"], shape.size);
        self.agree(&COUNTS, shape.fields.len());
        let fields = shape.fields.clone();
        self.shapes[usize::from(is_input)] = Rc::new(shape);
        fields
    }

    fn item(&mut self, world: &mut World, parameter: &'static Variable) -> Vec<u8> {
        let (name, base) = (parameter.name.as_str(), parameter.base.as_str());
        if base.starts_with("tl_") {
            let mut record = world.record(base, world.seat ^ usize::from(name == "incoming"));
            if name == "incoming" && world.focus == Focus::Packets && world.dice.one_in(2) {
                world.dice.damage(&mut record, false);
            }
            return record;
        }
        if base != "void" && base != "char" {
            let (number, is_vector) =
                (Number::of(base), matches!(name, "axis" | "local" | "world"));
            let mut bytes = vec![0; number.size() * if is_vector { 3 } else { 1 }];
            for place in bytes.chunks_mut(number.size()).filter(|_| parameter.is_const) {
                number.write(world.number("", name, number), place);
            }
            return bytes;
        }
        let mut bytes = self.contents(world, parameter);
        if name == "states" {
            return bytes;
        }
        let own_name =
            name.trim_start_matches("from_").trim_start_matches("to_").trim_end_matches('s');
        let own = [format!("{own_name}_size"), format!("{own_name}_length")];
        let wanted =
            if world.dice.is_wild() { world.dice.below(bytes.len() + 9) } else { bytes.len() };
        let length = self.agree(&[&own[0], &own[1], "data_capacity", "capacity", "length"], wanted);
        bytes.resize(length.expect("a buffer with no length"), 0);
        bytes
    }

    fn contents(&self, world: &mut World, parameter: &Variable) -> Vec<u8> {
        let is_end = self.function.name.ends_with("end_partial");
        match parameter.name.as_str() {
            name @ ("payload" | "payloads" | "from_payload" | "to_payload" | "state" | "states"
            | "input") => {
                let shape = &self.shapes[usize::from(name == "input")];
                if !parameter.is_const && !is_end {
                    return vec![0; shape.size];
                }
                let is_wild =
                    world.dice.is_wild() || world.focus == Focus::Layouts && world.dice.one_in(3);
                shape.payload(&mut world.dice, is_wild)
            }
            "data" if parameter.is_const => vec![7; world.dice.pick(&[0, 8, 64])],
            _ if parameter.is_const => world.packet(&self.function.name),
            "packet" if self.kind.is_some() && !world.dice.one_in(16) => vec![0; 1200],
            _ => vec![0; world.dice.pick(&[1200, 1200, 256, 90, 40])],
        }
    }
}
