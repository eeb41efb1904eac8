using System;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;
using static Tickline.Tests.Stage;

namespace Tickline.Tests
{
    /// <summary>What the editor shows, and what a designer is told of a mistake.</summary>
    internal static class EditorTests
    {
        [Test]
        public static void EverySettingHasATooltip()
        {
            Type[] shown = new[] { typeof(TicklineNetwork), typeof(MirrorBridge) }.SelectMany(type => type.Assembly.GetExportedTypes())
                .Where(type => type.Namespace == "Tickline" && (type.IsSubclassOf(typeof(MonoBehaviour)) || (type.IsSerializable && !type.IsEnum))).ToArray();
            FieldInfo[] fields = shown.SelectMany(type => type.GetFields(BindingFlags.Public | BindingFlags.Instance)).ToArray();
            Assert.True(fields.Length > 70);
            Assert.Equal("", string.Join(" ", fields.Where(field => !field.IsDefined(typeof(TooltipAttribute))).Select(field => field.Name)));
        }

        [Test]
        public static void ALeftoverNetworkTransformIsNamed()
        {
            Open();
            GameObject prefab = Engine.Prefab("Player").AddComponent<Mirror.NetworkTransformReliable>().gameObject;
            Engine.Validate(prefab.AddComponent<TicklineAnimator>());
            Engine.Validate(prefab.AddComponent<TicklineTransform>());
            Assert.True(Engine.Warnings.Single().StartsWith("Player still has a NetworkTransformReliable", StringComparison.Ordinal));
        }

        [Test]
        public static void GizmosShowStopsAndHitboxes()
        {
            var party = new Party(0);
            party.Spawn(1, machine => Prefabs.Lift(machine, Vector3.right));
            Run(2);
            Assert.Equal("(1.000, 0.010, 0.000)(1.000, 3.010, 0.000)", string.Concat(Engine.GizmosOf(party.Host.Get<TicklineLift>(1)).Where(gizmo => gizmo.Shape == "sphere").Select(gizmo => gizmo.Place)));
            TicklineHitboxes hitboxes = party.Host.Box("Body", null, Vector3.up, Vector3.one).AddComponent<TicklineHitboxes>();
            Assert.Equal("(cube, (0.000, 1.000, 0.000))", Engine.GizmosOf(hitboxes).Single().ToString());
        }

        [Test]
        public static void TheOverlayShowsTheSimulatedLinkAndTheBytes()
        {
            var party = new Party(1, new SimulatedLink { RoundTrip = 200 });
            Add<TicklineOverlay>().Network = party[1].Network;
            party.Spawn(1, machine => Prefabs.Player(machine, default), 0);
            Run(5);
            long before = party[1].Network.BytesReceived;
            Run(1);
            Assert.Near(210, OverlayFigure("Round trip"), 15);
            Assert.Near((party[1].Network.BytesReceived - before) / 1000.0, double.Parse(Control("Received", 1).Text, System.Globalization.CultureInfo.InvariantCulture), 0.3);
        }

        [Test]
        public static void OtherSettingsOnAClientAreNamedOnce()
        {
            var party = new Party(1);
            party[1].Network.TickRate = 30;
            Run(5);
            Assert.True(Engine.Warnings.Count == 2 && Engine.Warnings.TrueForAll(warning => warning.Contains("tick_rate")));
        }

        [Test]
        public static void EachMistakeIsNamedOnceAndTheRestPlaysOn()
        {
            var party = new Party(0, configure: machine => machine.Network.Normal.Capacity = 2);
            Engine.ExpectsErrors = true;
            party.Spawn(1, Prefabs.Prop);
            void Expect(string text, Action make)
            {
                Run(0.1);
                Engine.Logged.Clear();
                make();
                Run(0.1);
                Assert.True(Engine.Logged.Single().Message.Contains(text), Engine.Logged[0].Message);
            }
            Expect("has the id 1 already", () => Prefabs.Prop(party.Host).AddComponent<TicklineIdentity>().Id = 1);
            Expect("added after", () => party.Host.Objects[1].AddComponent<TicklineLift>());
            Expect("Characters", () => party.Spawn(2, machine => machine.Empty("Soldier").AddComponent<Soldier>().gameObject));
            Expect("must differ", () => party.Spawn(3, machine =>
            {
                GameObject lift = Prefabs.Lift(machine, default);
                lift.GetComponent<TicklineLift>().Stops[1] = default;
                return lift;
            }));
            Expect("moves Lift already", () => party.Spawn(6, machine => Prefabs.Lift(machine, default).AddComponent<TicklineTransform>().gameObject));
            party.Spawn(4, Prefabs.Prop);
            Expect("max_entities", () => party.Spawn(5, Prefabs.Prop));
            Assert.True(party.Host.Get<TicklineTransform>(1).HasAuthority && party.Host.Get<TicklineTransform>(4).HasAuthority);
        }

        /// <summary>For a run in which the native library is not there.</summary>
        public static int ReportMissingLibrary()
        {
            Open();
            Engine.ExpectsErrors = true;
            Engine.Validate(Add<LoopbackBridge>().Network);
            Run(1);
            return Engine.Warnings.Single().Contains("Plugins") && Engine.Logged.Single() is DllNotFoundException ? 0 : 1;
        }
    }
}
