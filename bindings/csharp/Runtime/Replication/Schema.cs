using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline.Replication
{
    /// <summary>
    /// The description of a game: its rates, its input, and its kinds of entity and of event, which are numbered from 0 as
    /// they are added. Build the same one on every machine. Whatever is created from it takes a copy.
    /// </summary>
    public sealed unsafe class Schema : NativeObject
    {
        /// <summary>By default, 60 ticks and 30 snapshots a second.</summary>
        public Schema(SchemaConfig config = default)
        {
            tl_schema_config raw = config.Filled();
            tl_schema schema;
            Check(tl_schema_create(&raw, &schema));
            Own(schema.id, id => tl_schema_destroy(new tl_schema { id = id }));
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_schema Handle => new tl_schema { id = Id };

        /// <summary>Its settings, with the send rate as it was rounded.</summary>
        public SchemaConfig Config
        {
            get
            {
                tl_schema_config config = default(SchemaConfig).Filled();
                Check(tl_schema_get_config(Handle, &config));
                return new SchemaConfig(config);
            }
        }

        /// <summary>The bytes of an input; zero if there is none.</summary>
        public int InputSize
        {
            get
            {
                uint size;
                Check(tl_schema_get_input_size(Handle, &size));
                return (int)size;
            }
        }

        /// <summary>Describes the input that each player sends for each tick. A game that only moves things has none.</summary>
        public void SetInput<T>(InputConfig config = default, InputLayout<T> layout = null) where T : unmanaged
        {
            NamedFields<tl_input_field> fields = (layout ?? new InputLayout<T>()).Fields;
            tl_input_config raw = config.Filled();
            fixed (tl_input_field* first = fields.ToArray())
            {
                fields.Check(tl_schema_set_input(Handle, &raw, (uint)sizeof(T), first, fields.Count, (uint)sizeof(tl_input_field)));
            }
            System.GC.KeepAlive(this);
        }

        /// <summary>Adds a kind of entity, and gives its number. Without a layout, the attributes of <typeparamref name="T"/> describe it.</summary>
        public int AddKind<T>(KindConfig config = default, Layout<T> layout = null) where T : unmanaged
        {
            using (CompiledLayout compiled = (layout ?? new Layout<T>()).Compile()) return AddKind(compiled, config);
        }

        /// <summary>The same, with a layout such as a <see cref="LayoutBuilder"/>'s.</summary>
        public int AddKind(CompiledLayout layout, KindConfig config = default)
        {
            tl_kind_config raw = config.Filled();
            uint kind;
            Check(tl_schema_add_kind(Handle, NotNull(layout, nameof(layout)).Handle, &raw, &kind), layout);
            return (int)kind;
        }

        /// <summary>A kind's settings, and the bytes of its state.</summary>
        public KindConfig GetKind(int kind, out int stateSize)
        {
            tl_kind_config config = default(KindConfig).Filled();
            uint size;
            Check(tl_schema_get_kind(Handle, (uint)kind, &config, &size));
            stateSize = (int)size;
            return new KindConfig(config);
        }

        /// <summary>Gives every entity of a kind these hitboxes, relative to its position and rotation. Only the server needs them.</summary>
        public void SetHitboxes(int kind, ReadOnlySlice<Hitbox> hitboxes)
        {
            fixed (Hitbox* first = hitboxes)
            {
                Check(tl_schema_set_hitboxes(Handle, (uint)kind, Hitbox.RequireSet(first, hitboxes.Length), hitboxes.Count, (uint)sizeof(Hitbox)));
            }
        }

        /// <summary>Adds a kind of event whose data is a <typeparamref name="T"/>, and gives its number.</summary>
        public int AddEvent<T>() where T : unmanaged => AddEvent(sizeof(T));

        /// <summary>Adds a kind of event with up to so many bytes of data, and gives its number.</summary>
        public int AddEvent(int maxSize)
        {
            uint kind;
            Check(tl_schema_add_event(Handle, (uint)maxSize, &kind));
            return (int)kind;
        }
    }
}
