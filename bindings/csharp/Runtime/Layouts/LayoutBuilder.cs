using System;
using Tickline.Native;

namespace Tickline
{
    /// <summary>
    /// A layout whose fields are known only at run time, such as an animator's parameters. Its states are arrays of
    /// <see cref="Size"/> bytes, which <see cref="Packets"/> reads and writes.
    /// </summary>
    public sealed unsafe class LayoutBuilder
    {
        private const int MostBytes = 65536;

        private readonly NamedFields<tl_field> fields = new NamedFields<tl_field>();

        /// <summary>The bytes of a state so far.</summary>
        public int Size { get; private set; }

        /// <summary>
        /// Appends numbers or structs, side by side and with no padding, and gives the offset of the first. Each is blended
        /// by <paramref name="rule"/>, or else as in a <see cref="Layout{T}"/>. Errors cite <paramref name="name"/>.
        /// </summary>
        public int Add<T>(string name, int count = 1, BlendAttribute rule = null) where T : unmanaged
        {
            if (count < 0 || count > (MostBytes - Size) / sizeof(T))
            {
                throw new ArgumentOutOfRangeException(nameof(count), $"{name}: {count} of them do not fit in a state of {MostBytes} bytes.");
            }
            NamedFields<tl_field> own = (rule == null ? new Layout<T>() : new Layout<T>().Blend("", rule)).Describe();
            tl_field[] each = own.ToArray();
            int start = Size;
            for (int item = 0; item < count; item++, Size += sizeof(T))
            {
                for (int index = 0; index < each.Length; index++)
                {
                    tl_field field = each[index];
                    field.offset += (uint)Size;
                    if ((field.flags & Api.TL_FIELD_FLAG_VELOCITY) != 0) field.velocity_offset += (uint)Size;
                    fields.Add($"{name}[{item}] ({own.NameAt(index)})", field);
                }
            }
            return start;
        }

        /// <summary>Checks the layout and makes the native one.</summary>
        /// <exception cref="ArgumentException">A field, which is named, cannot work.</exception>
        public CompiledLayout Compile() => new CompiledLayout(Size, fields);
    }
}
