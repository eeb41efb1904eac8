using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>A <see cref="Layout{T}"/> in the native library. Whatever is created from it takes a copy.</summary>
    public sealed unsafe class CompiledLayout : NativeObject
    {
        internal CompiledLayout(int payloadSize, NamedFields<tl_field> fields)
        {
            tl_layout layout;
            fixed (tl_field* first = fields.ToArray())
            {
                fields.Check(tl_layout_create((uint)payloadSize, first, fields.Count, (uint)sizeof(tl_field), &layout));
            }
            Own(layout.id, id => tl_layout_destroy(new tl_layout { id = id }));
        }

        /// <summary>For the raw layer. Keep this object alive while it is in use.</summary>
        public tl_layout Handle => new tl_layout { id = Id };

        /// <summary>The size of a state in bytes.</summary>
        public int PayloadSize
        {
            get
            {
                uint size;
                Check(tl_layout_get_payload_size(Handle, &size));
                return (int)size;
            }
        }

        /// <summary>
        /// The state a fraction of the way between two, as for a tick that falls between two frames. Across a teleport it
        /// is the later one. Only Hermite curves need the seconds between the two.
        /// </summary>
        public T Blend<T>(T from, T to, double fraction, double span = 0) where T : unmanaged
        {
            T between;
            Check(tl_layout_blend(Handle, &from, &to, fraction, span, &between, (uint)sizeof(T)));
            return between;
        }

        /// <summary>The same, for the bytes of a <see cref="LayoutBuilder"/>'s states.</summary>
        public void Blend(ReadOnlySlice<byte> from, ReadOnlySlice<byte> to, double fraction, Slice<byte> between, double span = 0)
        {
            Batch.RequireRoom(from.Length, between.Length, nameof(from));
            Batch.RequireRoom(to.Length, between.Length, nameof(to));
            fixed (byte* first = from, second = to, result = between)
            {
                Check(tl_layout_blend(Handle, first, second, fraction, span, result, between.Count));
            }
        }
    }
}
