using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>
    /// The buttons, aims and deltas of an input; other fields keep their last value. It starts from the attributes of
    /// <typeparamref name="T"/>, and its methods add more. A path has dots for nested fields. Give both ends the same.
    /// </summary>
    public sealed unsafe class InputLayout<T> where T : unmanaged
    {
        private static readonly Dictionary<Type, uint> DeltaKinds = new Dictionary<Type, uint>
        {
            [typeof(float)] = TL_INPUT_FIELD_DELTA_F32,
            [typeof(double)] = TL_INPUT_FIELD_DELTA_F64,
            [typeof(sbyte)] = TL_INPUT_FIELD_DELTA_I8,
            [typeof(short)] = TL_INPUT_FIELD_DELTA_I16,
            [typeof(int)] = TL_INPUT_FIELD_DELTA_I32,
        };

        private readonly Member root = Member.Of<T>();

        /// <summary>Reads the attributes.</summary>
        /// <exception cref="ArgumentException">A field, which is named, cannot work.</exception>
        public InputLayout()
        {
            Library.Require();
            foreach (Member member in root.WithDescendants)
            {
                foreach (InputPartAttribute part in member.Attributes<InputPartAttribute>()) Add(member, part);
            }
        }

        internal NamedFields<tl_input_field> Fields { get; } = new NamedFields<tl_input_field>();

        /// <summary>As <see cref="HeldAttribute"/>.</summary>
        public InputLayout<T> Held(string path, object buttons = null) => Add(root.Find(path), new HeldAttribute(buttons));

        /// <summary>As <see cref="PressAttribute"/>.</summary>
        public InputLayout<T> Press(string path, object buttons = null) => Add(root.Find(path), new PressAttribute(buttons));

        /// <summary>As <see cref="AimAttribute"/>.</summary>
        public InputLayout<T> Aim(string path) => Add(root.Find(path), new AimAttribute());

        /// <summary>As <see cref="DeltaAttribute"/>.</summary>
        public InputLayout<T> Delta(string path) => Add(root.Find(path), new DeltaAttribute());

        /// <summary>As <see cref="QuantizedAttribute"/>.</summary>
        public InputLayout<T> Quantized(string path, ulong stepsPerUnit) => Add(root.Find(path), new QuantizedAttribute(stepsPerUnit));

        private static ulong Mask(Member member, object buttons)
        {
            if (member.Number == null || member.Number == typeof(float) || member.Number == typeof(double) || member.Size > 8)
            {
                throw member.Refusal("buttons must be a bool, an enum or an integer");
            }
            ulong all = member.Number == typeof(bool) && member.Count == 1 ? 1 : ulong.MaxValue >> (64 - 8 * member.Size);
            if (buttons == null) return all;
            TypeCode type = Convert.GetTypeCode(buttons);
            if (type < TypeCode.SByte || type > TypeCode.UInt64) throw member.Refusal($"{buttons} is neither an enum nor an integer");
            if (type == TypeCode.UInt64) return Within(member, Convert.ToUInt64(buttons, CultureInfo.InvariantCulture), all);
            long signed = Convert.ToInt64(buttons, CultureInfo.InvariantCulture);
            return signed < 0 ? unchecked((ulong)signed) & all : Within(member, (ulong)signed, all);
        }

        private static ulong Within(Member member, ulong mask, ulong all) =>
            (mask & ~all) == 0 ? mask : throw member.Refusal($"the buttons 0x{mask:X} do not fit in it");

        private InputLayout<T> Add(Member member, InputPartAttribute part)
        {
            tl_input_field field;
            Library.Check(tl_input_field_init(&field, (uint)sizeof(tl_input_field)));
            if (!member.Leaves.Any()) throw member.Refusal("it has no fields");
            field.kind = part.Kind;
            field.offset = (uint)member.Leaves.Min(leaf => leaf.Offset);
            if (part is AimAttribute)
            {
                field.count = (uint)member.Leaves.Max(leaf => leaf.Offset + leaf.Size) - field.offset;
            }
            else if (part is QuantizedAttribute quantized)
            {
                if (!member.IsRow(out Type number, out _, out int count) || (number != typeof(float) && number != typeof(double)))
                {
                    throw member.Refusal("only floats or doubles can be quantized");
                }
                field.kind = (uint)(number == typeof(float) ? TL_INPUT_FIELD_QUANTIZED_F32 : TL_INPUT_FIELD_QUANTIZED_F64);
                field.count = (uint)count;
                field.mask = quantized.StepsPerUnit;
            }
            else if (part is DeltaAttribute)
            {
                if (!member.IsRow(out Type number, out _, out int count) || !DeltaKinds.TryGetValue(number, out field.kind))
                {
                    throw member.Refusal("deltas must be of one type: float, double, sbyte, short or int");
                }
                field.count = (uint)count;
            }
            else
            {
                field.mask = Mask(member, part.Buttons);
            }
            Fields.Add(member.FullName, field);
            return this;
        }
    }
}
