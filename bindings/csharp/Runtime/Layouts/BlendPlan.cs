using System;
using System.Collections.Generic;
using System.Linq;
using Tickline.Native;
using static Tickline.Native.Api;

namespace Tickline
{
    /// <summary>Turns the members of a struct, and the rules given for them, into the library's fields.</summary>
    internal sealed unsafe class BlendPlan
    {
        private static readonly Dictionary<(BlendAs, Type), uint> Kinds = new Dictionary<(BlendAs, Type), uint>
        {
            [(BlendAs.Linear, typeof(float))] = TL_FIELD_F32,
            [(BlendAs.Linear, typeof(double))] = TL_FIELD_F64,
            [(BlendAs.Linear, typeof(sbyte))] = TL_FIELD_I8,
            [(BlendAs.Linear, typeof(byte))] = TL_FIELD_U8,
            [(BlendAs.Linear, typeof(short))] = TL_FIELD_I16,
            [(BlendAs.Linear, typeof(ushort))] = TL_FIELD_U16,
            [(BlendAs.Linear, typeof(int))] = TL_FIELD_I32,
            [(BlendAs.Linear, typeof(uint))] = TL_FIELD_U32,
            [(BlendAs.Rotation, typeof(float))] = TL_FIELD_QUAT_F32,
            [(BlendAs.Rotation, typeof(double))] = TL_FIELD_QUAT_F64,
            [(BlendAs.Degrees, typeof(float))] = TL_FIELD_DEGREES_F32,
            [(BlendAs.Degrees, typeof(double))] = TL_FIELD_DEGREES_F64,
            [(BlendAs.Radians, typeof(float))] = TL_FIELD_RADIANS_F32,
            [(BlendAs.Radians, typeof(double))] = TL_FIELD_RADIANS_F64,
            [(BlendAs.Phase, typeof(float))] = TL_FIELD_PHASE_F32,
            [(BlendAs.Phase, typeof(double))] = TL_FIELD_PHASE_F64,
            [(BlendAs.Wrapping, typeof(sbyte))] = TL_FIELD_WRAPPING8,
            [(BlendAs.Wrapping, typeof(byte))] = TL_FIELD_WRAPPING8,
            [(BlendAs.Wrapping, typeof(short))] = TL_FIELD_WRAPPING16,
            [(BlendAs.Wrapping, typeof(ushort))] = TL_FIELD_WRAPPING16,
            [(BlendAs.Wrapping, typeof(int))] = TL_FIELD_WRAPPING32,
            [(BlendAs.Wrapping, typeof(uint))] = TL_FIELD_WRAPPING32,
        };

        private readonly Dictionary<Member, BlendAttribute> rules;
        private readonly HashSet<Member> blended = new HashSet<Member>();

        public BlendPlan(Member root, int size, Dictionary<Member, BlendAttribute> rules)
        {
            Library.Require();
            this.rules = rules;
            Describe(root, new BlendAttribute());
            RefuseUnions(root);
            IgnorePadding(root, size);
        }

        public NamedFields<tl_field> Fields { get; } = new NamedFields<tl_field>();

        private static bool IsFloat(Type number) => number == typeof(float) || number == typeof(double);

        // By name, since no engine's assembly is known here.
        private static bool IsQuaternion(Member member) =>
            member.Type.Name.StartsWith("quat", StringComparison.OrdinalIgnoreCase) &&
            member.IsRow(out Type number, out _, out int count) && IsFloat(number) && count == 4;

        private static bool IsPoseRotation(Member member) => member.Name.Equals(nameof(tl_pose.rotation), StringComparison.OrdinalIgnoreCase);

        private static tl_field NewField(int offset, uint kind, int count, BlendAttribute rule)
        {
            tl_field field;
            Library.Check(tl_field_init(&field, (uint)sizeof(tl_field)));
            field.offset = (uint)offset;
            field.kind = kind;
            field.count = (uint)count;
            field.snap_distance = rule.SnapDistance;
            field.tolerance = rule.Tolerance;
            field.precision = rule.Precision;
            if (rule.Hermite) field.flags |= TL_FIELD_FLAG_HERMITE;
            if (rule.Extrapolate) field.flags |= TL_FIELD_FLAG_EXTRAPOLATE;
            if (rule.Kind == BlendAs.Key) field.flags |= TL_FIELD_FLAG_KEY;
            return field;
        }

        private static int VelocityOffset(Member member, string path, Type fieldNumber, int wantedCount)
        {
            Member velocity = member.FindBeside(path);
            Type wanted = fieldNumber == typeof(double) ? typeof(double) : typeof(float);
            if (velocity.IsRow(out Type number, out int offset, out int count) && number == wanted && count == wantedCount) return offset;
            throw member.Refusal($"its velocity, {velocity.FullName}, must be {wantedCount} of {wanted.Name}");
        }

        private void Describe(Member member, BlendAttribute inherited)
        {
            bool isOwn = rules.TryGetValue(member, out BlendAttribute rule);
            rule = rule ?? inherited;
            BlendAs kind = rule.Kind == BlendAs.Auto ? NaturalKind(member) : rule.Kind;
            bool steps = kind == BlendAs.Step || kind == BlendAs.Key;
            bool isWhole = member.Number != null ||
                (!steps && kind != BlendAs.Auto && !member.WithDescendants.Skip(1).Any(rules.ContainsKey));
            if (rule.Velocity != null && (steps || !isWhole))
            {
                throw member.Refusal("only a number, a vector or a rotation that is blended as a whole takes a velocity");
            }
            if (!isWhole)
            {
                foreach (Member child in member.Children) Describe(child, rule);
            }
            else if (steps)
            {
                AddStepped(member, isOwn || rule.Kind != BlendAs.Auto ? rule : StepRule(rule));
            }
            else
            {
                AddBlended(member, kind, rule);
            }
        }

        /// <summary>What is left of a struct's rule for the fields in it that step by nature.</summary>
        private static BlendAttribute StepRule(BlendAttribute rule) =>
            new BlendAttribute { Tolerance = double.IsPositiveInfinity(rule.Tolerance) ? rule.Tolerance : 0 };

        /// <summary><see cref="BlendAs.Auto"/> for a struct whose fields must each be asked.</summary>
        private static BlendAs NaturalKind(Member member)
        {
            if (member.RawOwner == typeof(tl_pose)) return IsPoseRotation(member) ? BlendAs.Rotation : BlendAs.Linear;
            // The library's other structs hold times and orders, and a blend of two is neither.
            if (member.RawOwner != null) return BlendAs.Step;
            if (member.Number != null) return IsFloat(member.Number) ? BlendAs.Linear : BlendAs.Step;
            if (IsQuaternion(member)) return BlendAs.Rotation;
            bool isVector = member.Children.All(child => child.Number != null && child.RawOwner == null) &&
                member.IsRow(out Type number, out _, out _) && IsFloat(number);
            return isVector ? BlendAs.Linear : BlendAs.Auto;
        }

        private void AddStepped(Member leaf, BlendAttribute rule)
        {
            tl_field field = NewField(leaf.Offset, TL_FIELD_BYTES, leaf.Size, rule);
            // Undescribed bytes step already, and may overlap each other, as those of Color32 do.
            if (field.flags != 0 || field.tolerance != 0 || field.snap_distance != 0 || field.precision != 0) Fields.Add(leaf.FullName, field);
        }

        private void AddBlended(Member member, BlendAs kind, BlendAttribute rule)
        {
            if (!member.IsRow(out Type number, out int offset, out int count))
            {
                throw member.Refusal($"BlendAs.{kind} needs numbers of one type, side by side");
            }
            if (!Kinds.TryGetValue((kind, number), out uint rawKind)) throw member.Refusal($"BlendAs.{kind} does not suit {number.Name}");
            bool isRotation = kind == BlendAs.Rotation;
            if (isRotation && count % 4 != 0) throw member.Refusal($"a rotation has 4 numbers, and this has {count}");
            if (isRotation) count /= 4;
            tl_field field = NewField(offset, rawKind, count, rule);
            if (rule.Velocity != null)
            {
                field.flags |= TL_FIELD_FLAG_VELOCITY;
                field.velocity_offset = (uint)VelocityOffset(member, rule.Velocity, number, isRotation ? 3 * count : count);
            }
            Fields.Add(member.FullName, field);
            blended.UnionWith(member.Leaves);
        }

        private void RefuseUnions(Member root)
        {
            foreach (Member leaf in root.Leaves.Except(blended))
            {
                Member other = blended.FirstOrDefault(b => b.Offset < leaf.Offset + leaf.Size && leaf.Offset < b.Offset + b.Size);
                if (other != null) throw other.Refusal($"it is blended, but overlaps {leaf.FullName}");
            }
        }

        /// <summary>Padding holds whatever was there before, and must not count as a misprediction.</summary>
        private void IgnorePadding(Member root, int size)
        {
            int end = 0;
            foreach (Member leaf in root.Leaves.OrderBy(leaf => leaf.Offset))
            {
                AddPadding(end, leaf.Offset);
                end = Math.Max(end, leaf.Offset + leaf.Size);
            }
            AddPadding(end, size);
        }

        private void AddPadding(int start, int end)
        {
            var ignored = new BlendAttribute { Tolerance = double.PositiveInfinity };
            if (start < end) Fields.Add("padding", NewField(start, TL_FIELD_BYTES, end - start, ignored));
        }
    }
}
