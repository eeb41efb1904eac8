#if UNITY_2021_3_OR_NEWER
using System;
using System.Collections.Generic;
using Tickline.Replication;

namespace Tickline
{
    /// <summary>The schema that a network's settings describe, and the kind of entity of each component.</summary>
    internal sealed class GameSchema : IDisposable
    {
        private const double VelocityPrecision = 0.02;

        private readonly Dictionary<Type, EntityKind> characters = new Dictionary<Type, EntityKind>();
        private readonly List<IDisposable> owned = new List<IDisposable>();

        public GameSchema(TicklineNetwork network)
        {
            try
            {
                Schema = Own(new Schema(new SchemaConfig { TickRate = network.TickRate, SendRate = network.SendRate, MaxPacketSize = network.MaxDatagramSize }));
                Normal = AddTransforms(network, network.Normal, 0);
                Fine = AddTransforms(network, network.Fine, network.MaxHitboxes);
                AnimatorLayout = new AnimatorLayout(network.Animators);
                Animator = Add(Config(EntityMode.Owned, network.Animators.Capacity), AnimatorLayout.Compile());
                Lift = Add(Config(EntityMode.Mover, network.MaxLifts), new Layout<LiftState>().Compile());
                foreach (TicklineCharacter prefab in network.Characters) AddCharacter(network, prefab);
                HitboxLayout = Own(new Layout<HitboxPose>().Compile());
                Message = Schema.AddEvent(Packets.SizeOf<Message>());
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public Schema Schema { get; }

        public EntityKind Normal { get; }

        public EntityKind Fine { get; }

        public EntityKind Animator { get; }

        public EntityKind Lift { get; }

        public AnimatorLayout AnimatorLayout { get; }

        public CompiledLayout HitboxLayout { get; }

        public int Message { get; }

        /// <summary>Null in a game with no characters.</summary>
        public PlayerInput Input { get; private set; }

        public static Layout<T> Posed<T>(TransformSettings precision, float snapDistance, double tolerance = 0) where T : unmanaged => new Layout<T>()
            .Blend(nameof(TransformState.Position), new BlendAttribute { Extrapolate = true, Precision = precision.Position, SnapDistance = snapDistance, Tolerance = tolerance })
            .Blend(nameof(TransformState.Rotation), new BlendAttribute { Extrapolate = true, Precision = precision.Rotation, Tolerance = tolerance });

        public EntityKind KindOf(TicklineCharacter character) => characters.TryGetValue(character.GetType(), out EntityKind kind)
            ? kind
            : throw new ArgumentException("add its prefab to the Characters of the Tickline Network.");

        public void Dispose() => owned.ForEach(each => each.Dispose());

        /// <summary>The library's observers decide who sees an object, and the library when it ends.</summary>
        private static KindConfig Config(EntityMode mode, int capacity, KindFlags more = 0, int hitboxes = 0) =>
            new KindConfig { Mode = mode, MaxEntities = capacity, MaxHitboxes = hitboxes, Flags = KindFlags.StartsHidden | KindFlags.OutlivesOwner | more };

        private EntityKind AddTransforms(TicklineNetwork network, TransformSettings settings, int hitboxes)
        {
            var velocity = new BlendAttribute { Precision = VelocityPrecision };
            Layout<TransformState> layout = Posed<TransformState>(settings, network.SnapDistance)
                .Blend(nameof(TransformState.Scale), new BlendAttribute { Precision = settings.Position })
                .Blend(nameof(TransformState.Velocity), velocity)
                .Blend(nameof(TransformState.AngularVelocity), velocity);
            return Add(Config(EntityMode.Owned, settings.Capacity, KindFlags.TakesParent, hitboxes), layout.Compile());
        }

        private void AddCharacter(TicklineNetwork network, TicklineCharacter prefab)
        {
            if (prefab == null || characters.ContainsKey(prefab.GetType())) return;
            Input ??= Own(prefab.DescribeInput(Schema));
            if (!prefab.Takes(Input)) throw new ArgumentException($"{prefab.GetType().Name} has another input than the characters before it.");
            KindConfig config = Config(EntityMode.Predicted, network.Fine.Capacity, KindFlags.TakesParent, network.MaxHitboxes);
            characters.Add(prefab.GetType(), Add(config, prefab.DescribeState(network)));
        }

        private EntityKind Add(KindConfig config, CompiledLayout layout) => new EntityKind(Schema.AddKind(Own(layout), config), layout, config.MaxEntities);

        private T Own<T>(T disposable) where T : IDisposable
        {
            owned.Add(disposable);
            return disposable;
        }
    }

    internal sealed class EntityKind
    {
        public EntityKind(int number, CompiledLayout layout, int capacity) => (Number, Layout, Capacity) = (number, layout, capacity);

        public int Number { get; }

        public CompiledLayout Layout { get; }

        public int Capacity { get; }
    }
}
#endif
