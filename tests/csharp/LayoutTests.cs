using System;
using System.Runtime.InteropServices;
using static Tickline.Tests.Fixtures;

namespace Tickline.Tests
{
    internal static unsafe class LayoutTests
    {
        private enum Stance : byte { Standing, Prone }

        private struct Carriage
        {
            public MotionPose Pose;
            public Timestamp Doors;
            public UtcAnchor Anchor;
            public InputView Seen;
        }

        [Test]
        private static void TwoStatesAreBlendedByHandButNotAcrossATeleport()
        {
            using (CompiledLayout layout = new Layout<float>().Blend("", snapDistance: 10).Compile())
            {
                Assert.Equal(2, layout.Blend(0f, 8f, 0.25));
                Assert.Equal(100, layout.Blend(0f, 100f, 0.25));
                Assert.Throws<TicklineException>("fraction", () => layout.Blend(0f, 8f, -1));
            }
        }

        [Test]
        private static void ALayoutIsBuiltAtRunTime()
        {
            var builder = new LayoutBuilder();
            int gear = builder.Add<byte>("Gear"), none = builder.Add<float>("None", 0);
            int phases = builder.Add<float>("Phases", 2, new BlendAttribute(BlendAs.Phase));
            Assert.Equal((0, 1, 1, 9), (gear, none, phases, builder.Size));
            byte[] from = new byte[9], to = new byte[9], between = new byte[9];
            BitConverter.GetBytes(0.9f).CopyTo(from, 5);
            BitConverter.GetBytes(0.3f).CopyTo(to, 5);
            to[gear] = 4;
            using (CompiledLayout layout = builder.Compile())
            {
                layout.Blend(from, to, 0.5, between);
                Assert.Throws<ArgumentException>("from", () => layout.Blend(new byte[3], to, 0.5, between));
            }
            Assert.Near(0.1, BitConverter.ToSingle(between, 5));
            Assert.Equal(0, between[gear]);
            builder.Add<float>("Weights", 3, new BlendAttribute { Precision = -1 });
            Assert.Throws<ArgumentException>("Weights", () => builder.Compile());
        }

        [Test]
        private static void WithNoAttributesFloatsBlendQuaternionsTurnAndTheRestSteps()
        {
            var from = new Mixed { IsAlive = true, Initial = 'a', Health = 100, Body = { Rotation = Quat.AboutY(0) } };
            var to = new Mixed { Initial = 'z', Speed = 8, Health = 20, Stance = Stance.Prone, Mass = 4 };
            to.Body = new Body { Position = new Vec3(4, 8, 12), Rotation = Quat.AboutY(120) };
            to.Weights[2] = 40;
            Mixed state = Between(from, to, 0.25);
            Assert.Equal((true, 'a', 100, Stance.Standing), (state.IsAlive, state.Initial, state.Health, state.Stance));
            Assert.Equal((2f, 1.0, 3f, 10f), (state.Speed, state.Mass, state.Body.Position.Z, state.Weights[2]));
            Assert.Near(Quat.AboutY(30).Y, state.Body.Rotation.Y);
        }

        [Test]
        private static void AttributesChooseAnglesIntegersAndSteps()
        {
            var to = new Marked { Yaw = 10, Roll = 0.1, Stride = 0.02f, Packed = 4, Ammo = 10, Frozen = new Vec3(9, 9, 9), Score = 8 };
            Marked state = Between(new Marked { Yaw = 350, Roll = 2 * Math.PI - 0.1, Stride = 0.96f, Packed = 252 }, to, 0.5);
            Assert.Near(0, Math.IEEERemainder(state.Yaw, 360), 1e-3);
            Assert.Near(0, Math.IEEERemainder(state.Roll, 2 * Math.PI));
            Assert.Near(0.99, state.Stride, 1e-6);
            Assert.Equal((0, 5, 0f, 4), ((int)state.Packed, (int)state.Ammo, state.Frozen.Y, state.Score));
            to.Teleports = 1;
            Assert.Equal(0, Between(default, to, 0.5).Score);
        }

        [Test]
        private static void AVelocityExtrapolatesItsFieldAndAHermiteCurveFollowsIt()
        {
            var to = new Moving { Position = new Vec3(1, 0, 0), Velocity = new Vec3(2, 0, 0) };
            Assert.Near(1.1, Between(default, to, 1.05).Position.X);
            Assert.Near(0.25, Between(default, to, 0.5).Position.X);
        }

        [Test]
        private static void TheBuilderOverridesAttributesAndReachesNestedFields()
        {
            var far = new Moving { Position = new Vec3(10, 0, 0) };
            Assert.Equal(0f, Between(default, far, 0.5, new Layout<Moving>().Blend(nameof(Moving.Position), snapDistance: 5)).Position.X);
            Vec3 held = Between(default, far, 0.5, new Layout<Moving>().Blend("Position").Blend("Position.Y", BlendAs.Step)).Position;
            Assert.Equal(5f, held.X);
            Assert.Near(2.1, Between(0f, 2f, 1.05, new Layout<float>().Blend("", extrapolate: true)));
        }

        [Test]
        private static void APoseTurnsByTheShortestPath()
        {
            var from = new Carriage { Pose = new MotionPose(default, QuaternionD.Identity) };
            var to = new Carriage { Pose = new MotionPose(new Vector3D(8, 0, 0), new QuaternionD(0, 0, 0, -1)) };
            Assert.Near(1, Math.Abs(Between(from, to, 0.5).Pose.Rotation.W));
            to.Pose.Rotation = new QuaternionD(0, Math.Sin(1), 0, Math.Cos(1));
            MotionPose pose = Between(from, to, 0.25).Pose;
            Assert.Near(Math.Sin(0.25), pose.Rotation.Y);
            Assert.Equal(2, pose.Position.X);
            Assert.Near(Math.Sin(0.25), Between(new MotionPose(default(Vector3D)), to.Pose, 0.25).Rotation.Y);
            Assert.Near(1, Between(default(MotionPose), default, 0.25).PointToWorld(new Vector3D(1, 0, 0)).X);
        }

        [Test]
        private static void TimesAndOrdersStep()
        {
            var to = new Carriage { Doors = new Timestamp(8, 4), Anchor = new UtcAnchor(DateTime.UtcNow, 8), Seen = { RenderTime = 8 } };
            Carriage state = Between(default, to, 0.5);
            Assert.Equal((0.0, 0.0, 0.0, 0.0), (state.Doors.Start, state.Doors.Duration, state.Anchor.Time, state.Seen.RenderTime));
            Assert.Equal(4, Between(default, to, 0.5, new Layout<Carriage>().Blend("Doors.Start", BlendAs.Linear)).Doors.Start);
        }

        [Test]
        private static void PathsNameTheLibrarysProperties()
        {
            var to = new Carriage { Pose = { Position = new Vector3D(1, 0, 0), Velocity = new Vector3D(2, 0, 0), AngularVelocity = new Vector3D(0, 2, 0) } };
            Layout<Carriage> layout = new Layout<Carriage>().Blend("Pose.Position", velocity: "Velocity").Blend("Pose.AngularVelocity", BlendAs.Step);
            Assert.Near(1.1, Between(default, to, 1.05, layout).Pose.Position.X);
            Assert.Equal(0, Between(default, to, 0.5, layout).Pose.AngularVelocity.Y);
            Assert.Equal("Carriage.Pose.Rotation", layout.NameAt(sizeof(Vector3D)));
        }

        [Test]
        private static void PackedAndOverlappingIntegersWork()
        {
            Assert.Equal(1.5, Between(default, new Tight { Flag = 1, Value = 3 }, 0.5).Value);
            Assert.Equal(7, Between(new Colour { All = 7 }, new Colour { Red = 99 }, 0.5).All);
        }

        [Test]
        private static void PaddingIsNoMispredictionAndARealOneIsNamed()
        {
            var layout = new Layout<Padded>();
            using (var predictor = new Predictor<Padded>(layout: layout))
            {
                Padded clean = new Padded { Flag = true, Value = 1 }, dirty = clean;
                ((byte*)&dirty)[3] = 0xEE;
                predictor.Record(1, clean);
                predictor.Record(2, clean);
                dirty.Value = 1.05;
                Assert.Equal(Status.PredictionAgreed, predictor.Reconcile(1, dirty));
                dirty.Value = 2;
                Assert.Equal(Status.PredictionRollBack, predictor.Reconcile(2, dirty, out Correction correction));
                Assert.Equal("Padded.Value", layout.NameAt(correction.Offset));
            }
        }

        [Test]
        private static void AStructThatCannotWorkIsRefusedByItsFieldsName()
        {
            Refused("WithAddress.Texture: an address", () => new Layout<WithAddress>());
            Refused("WithAuto.Inner: it has LayoutKind.Auto", () => new Layout<WithAuto>());
            Refused("Union.Number: it is blended, but overlaps Union.Bits", () => new Layout<Union>());
            Refused("Mixed.IsAlive: BlendAs.Linear does not suit Boolean", () => new Layout<Mixed>().Blend("IsAlive", BlendAs.Linear));
            Refused("Mixed.Body: it has no field called Pos", () => new Layout<Mixed>().Blend("Body.Pos"));
            Refused("Mixed.Body.Position: a rotation has 4", () => new Layout<Mixed>().Blend("Body.Position", BlendAs.Rotation));
            Refused("Mixed.Speed: its velocity, Mixed.Health,", () => new Layout<Mixed>().Blend("Speed", velocity: "Health"));
            Refused("Mixed.Speed: a Hermite curve needs a velocity", () => new Layout<Mixed>().Blend("Speed", hermite: true));
            Refused("Mixed.Health: keys and stepped", () => new Layout<Mixed>().Blend("Health", extrapolate: true));
            Refused("Tight: BlendAs.Linear needs numbers of one type", () => new Layout<Tight>().Blend("", BlendAs.Linear));
        }

        [Test]
        private static void ACompiledLayoutKnowsItsSize()
        {
            using (CompiledLayout layout = new Layout<Mixed>().Compile()) Assert.Equal(sizeof(Mixed), layout.PayloadSize);
        }

#if !NETSTANDARD2_0
        [Test]
        private static void TheTypesOfSystemNumericsWork()
        {
            var turn = System.Numerics.Quaternion.CreateFromYawPitchRoll(2, 0, 0);
            Assert.Near(Math.Sin(0.25), Between(System.Numerics.Quaternion.Identity, turn, 0.25).Y);
            Assert.Equal(new System.Numerics.Vector3(1, 2, 3), Between(default, new System.Numerics.Vector3(2, 4, 6), 0.5));
            Assert.Equal(turn, (System.Numerics.Quaternion)(QuaternionD)turn);
            Assert.Equal(System.Numerics.Vector3.UnitZ, (System.Numerics.Vector3)(Vector3D)System.Numerics.Vector3.UnitZ);
        }

        [Test]
        private static void ANullableIsRefusedByName() => Refused("WithNullable.Fuse: a nullable", () => new Layout<WithNullable>());

        private struct WithNullable
        {
            public float? Fuse { get; set; }
        }
#endif

#if NET8_0
        [Test]
        private static void EveryItemOfAnInlineArrayBlends()
        {
            Bones to = default;
            to[4] = 2;
            Bones state = Between(default, to, 0.5);
            Assert.Equal(1f, state[4]);
        }

        [System.Runtime.CompilerServices.InlineArray(5)]
        private struct Bones
        {
            private float first;
        }
#endif

        private static void Refused<T>(string text, Func<Layout<T>> layout) where T : unmanaged =>
            Assert.Throws<ArgumentException>(text, () => new SnapshotStream<T>(layout: layout()).Dispose());

        private struct Body
        {
            public Vec3 Position;
            public Quat Rotation;
        }

        // A marshalled copy would have these floats elsewhere: there, a bool takes 4 bytes and a char 1.
        private struct Mixed
        {
            public bool IsAlive;
            public char Initial;
            public float Speed;
            public Stance Stance;
            public Body Body;
            public fixed float Weights[3];
            public int Health;

            public double Mass { get; set; }
        }

        private struct Marked
        {
            [Blend(BlendAs.Degrees)] public float Yaw;
            [Blend(BlendAs.Radians)] public double Roll;
            [Blend(BlendAs.Phase)] public float Stride;
            [Blend(BlendAs.Wrapping)] public byte Packed;
            [Blend(BlendAs.Linear)] public short Ammo;
            [Blend(BlendAs.Step)] public Vec3 Frozen;
            [Blend(BlendAs.Key)] public ulong Teleports;

            [Blend(BlendAs.Linear)] public int Score { get; set; }
        }

        private struct Moving
        {
            [Blend(Velocity = nameof(Velocity), Hermite = true)] public Vec3 Position;
            public Vec3 Velocity;
        }

        private struct Padded
        {
            public bool Flag;
            [Blend(Tolerance = 0.1)] public double Value;
        }

        [StructLayout(LayoutKind.Sequential, Pack = 1)]
        private struct Tight
        {
            public byte Flag;
            public double Value;
        }

        [StructLayout(LayoutKind.Explicit)]
        private struct Colour
        {
            [FieldOffset(0)] public int All;
            [FieldOffset(0)] public byte Red;
        }

        [StructLayout(LayoutKind.Explicit)]
        private struct Union
        {
            [FieldOffset(0)] public float Number;
            [FieldOffset(0)] public int Bits;
        }

        private struct WithAddress
        {
            public IntPtr Texture { get; set; }
        }

        private struct WithAuto
        {
            public Shuffled Inner { get; set; }
        }

        [StructLayout(LayoutKind.Auto)]
        private struct Shuffled
        {
            public byte Small { get; set; }

            public double Large { get; set; }
        }
    }
}
