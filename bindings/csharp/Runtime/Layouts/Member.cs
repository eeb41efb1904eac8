using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Tickline.Native;

namespace Tickline
{
    /// <summary>A user's struct or one of its fields, with the place it really has in memory.</summary>
    internal sealed class Member
    {
        private const BindingFlags Instance = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        // For each primitive: its size, and a value whose lowest byte is not zero.
        private static readonly Dictionary<Type, (int Size, object Marker)> Primitives = new Dictionary<Type, (int, object)>
        {
            [typeof(bool)] = (1, true),
            [typeof(char)] = (2, (char)1),
            [typeof(sbyte)] = (1, (sbyte)1),
            [typeof(byte)] = (1, (byte)1),
            [typeof(short)] = (2, (short)1),
            [typeof(ushort)] = (2, (ushort)1),
            [typeof(int)] = (4, 1),
            [typeof(uint)] = (4, 1u),
            [typeof(long)] = (8, 1L),
            [typeof(ulong)] = (8, 1UL),
            [typeof(float)] = (4, 1.0000001f),
            [typeof(double)] = (8, 1.0000000000000002),
        };

        private readonly Member parent;
        private readonly FieldInfo field;

        private Member(Type type, Member parent, FieldInfo field, Func<object, int> findMarker)
        {
            Type = type;
            this.parent = parent;
            this.field = field;
            // The field behind a property is called <Name>k__BackingField.
            Name = field == null ? type.Name : field.Name.TrimStart('<').Split('>')[0];
            if (parent != null && parent.IsWrapped) Name = PropertyName(Name);
            if (!type.IsValueType || type == typeof(IntPtr) || type == typeof(UIntPtr))
            {
                throw Refusal("an address means nothing on another machine");
            }
            if (Nullable.GetUnderlyingType(type) != null)
            {
                throw Refusal("a nullable cannot be blended; keep the value beside a bool with BlendAs.Key");
            }
            if (type.IsPrimitive || type.IsEnum)
            {
                Number = type.IsEnum ? Enum.GetUnderlyingType(type) : type;
                object marker = Primitives[Number].Marker;
                Offset = findMarker(InsideRoot(type.IsEnum ? Enum.ToObject(type, marker) : marker));
                return;
            }
            FieldInfo[] fields = type.GetFields(Instance);
            if (type.IsAutoLayout && fields.Length > 1)
            {
                throw Refusal("it has LayoutKind.Auto, so another machine may order its bytes differently");
            }
            Member[] children = fields.Select(child => new Member(child.FieldType, this, child, findMarker)).ToArray();
            Children = children.OrderBy(child => child.Leaves.FirstOrDefault()?.Offset).ToArray();
            if (children.Length == 1 && children[0].IsWrapped) Children = children[0].Children;
            int? length = ArrayLength();
            if (length == null) return;
            Number = children[0].Number ?? throw Refusal("an inline array must hold numbers");
            Offset = children[0].Offset;
            Count = length.Value * children[0].Count;
            Children = Array.Empty<Member>();
        }

        public Type Type { get; }

        public string Name { get; }

        /// <summary>From the root, such as <c>PlayerState.Body.Position</c>.</summary>
        public string FullName => parent == null ? Name : IsWrapped ? parent.FullName : parent.FullName + "." + Name;

        /// <summary>The struct of the raw layer that this is a field of, if any.</summary>
        public Type RawOwner => parent != null && IsRaw(parent.Type) ? parent.Type : null;

        public Member[] Children { get; } = Array.Empty<Member>();

        /// <summary>The primitive that a leaf holds <see cref="Count"/> of; null for a struct.</summary>
        public Type Number { get; }

        public int Count { get; } = 1;

        /// <summary>Where a leaf starts in the root.</summary>
        public int Offset { get; }

        public int Size => Primitives[Number].Size * Count;

        public IEnumerable<Member> Leaves => Number != null ? new[] { this } : Children.SelectMany(child => child.Leaves);

        public IEnumerable<Member> WithDescendants => new[] { this }.Concat(Children.SelectMany(child => child.WithDescendants));

        /// <summary>Whether it is the raw struct inside one of the library's. Paths skip it, and name the properties.</summary>
        private bool IsWrapped => IsRaw(Type) && parent?.Type.Namespace == typeof(Member).Namespace && parent.Type.GetFields(Instance).Length == 1;

        public static Member Of<T>() where T : unmanaged =>
            Cache<T>.Root ?? (Cache<T>.Root = new Member(typeof(T), null, null, FindMarker<T>));

        public IEnumerable<TAttribute> Attributes<TAttribute>() where TAttribute : Attribute
        {
            if (field == null) return Enumerable.Empty<TAttribute>();
            MemberInfo property = field.Name == Name ? null : parent.Type.GetProperty(Name, Instance);
            IEnumerable<TAttribute> own = field.GetCustomAttributes<TAttribute>();
            return property == null ? own : own.Concat(property.GetCustomAttributes<TAttribute>());
        }

        /// <summary>Follows a dotted path down from here. The empty path is this member.</summary>
        public Member Find(string path)
        {
            if (path == null) throw new ArgumentNullException(nameof(path));
            return path.Length == 0 ? this : path.Split('.').Aggregate(this, (owner, name) =>
                owner.Children.FirstOrDefault(child => child.Name == name) ?? throw owner.Refusal($"it has no field called {name}"));
        }

        /// <summary>Follows a path from the struct that holds this member.</summary>
        public Member FindBeside(string path) => (parent ?? this).Find(path);

        /// <summary>Whether it is numbers of one type with no gaps, as a vector is.</summary>
        public bool IsRow(out Type number, out int offset, out int count)
        {
            Member first = Leaves.FirstOrDefault();
            number = first?.Number;
            offset = first?.Offset ?? 0;
            count = Leaves.Sum(leaf => leaf.Count);
            int next = offset;
            foreach (Member leaf in Leaves)
            {
                if (leaf.Number != number || leaf.Offset != next) return false;
                next += leaf.Size;
            }
            return first != null;
        }

        public ArgumentException Refusal(string reason) => new ArgumentException($"{FullName}: {reason}.");

        private static bool IsRaw(Type type) => type.Namespace == typeof(Api).Namespace && !type.IsNested;

        private static string PropertyName(string snake) =>
            string.Concat(snake.Split('_').Select(word => char.ToUpperInvariant(word[0]) + word.Remove(0, 1)));

        // Marshal.OffsetOf would describe a marshalled copy, in which bool and char have other sizes.
        private static unsafe int FindMarker<T>(object marked) where T : unmanaged
        {
            var value = (T)marked;
            for (int offset = 0; offset < sizeof(T); offset++)
            {
                if (((byte*)&value)[offset] != 0) return offset;
            }
            throw new NotSupportedException($"This runtime does not let reflection set the fields of {typeof(T).Name}.");
        }

        /// <summary>A boxed root that is all zeros but for this member.</summary>
        private object InsideRoot(object value)
        {
            if (parent == null) return value;
            object owner = Array.CreateInstance(parent.Type, 1).GetValue(0);
            field.SetValue(owner, value);
            return parent.InsideRoot(owner);
        }

        private int? ArrayLength()
        {
            FixedBufferAttribute buffer = field?.GetCustomAttribute<FixedBufferAttribute>();
            if (buffer != null) return buffer.Length;
            // Known by name, since .NET Standard lacks the type.
            object inline = Type.GetCustomAttributes(false).FirstOrDefault(mark => mark.GetType().Name == "InlineArrayAttribute");
            return (int?)inline?.GetType().GetProperty("Length").GetValue(inline);
        }

        private static class Cache<T>
        {
            public static Member Root;
        }
    }
}
