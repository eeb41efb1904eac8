using System.Collections.Generic;
using System.Linq;

namespace Tickline
{
    /// <summary>
    /// How the fields of a state are blended. It starts from the <see cref="BlendAttribute"/>s of
    /// <typeparamref name="T"/>, so it is needed only to change those, or for a struct that you cannot edit.
    /// Whatever is created from it takes a copy.
    /// </summary>
    public sealed unsafe class Layout<T> where T : unmanaged
    {
        private readonly Member root = Member.Of<T>();
        private readonly Dictionary<Member, BlendAttribute> rules = new Dictionary<Member, BlendAttribute>();

        /// <summary>Reads the attributes.</summary>
        /// <exception cref="System.ArgumentException">A field, which is named, cannot work.</exception>
        public Layout()
        {
            foreach (Member member in root.WithDescendants)
            {
                foreach (BlendAttribute rule in member.Attributes<BlendAttribute>()) rules[member] = rule;
            }
        }

        /// <summary>
        /// Replaces what the attribute of a field says. The path has dots for nested fields, as in "Body.Position",
        /// and is empty for the whole struct. The options are those of <see cref="BlendAttribute"/>.
        /// </summary>
        public Layout<T> Blend(
            string path,
            BlendAs kind = BlendAs.Auto,
            string velocity = null,
            bool hermite = false,
            bool extrapolate = false,
            double snapDistance = 0,
            double tolerance = 0) =>
            Blend(path, new BlendAttribute(kind)
            {
                Velocity = velocity,
                Hermite = hermite,
                Extrapolate = extrapolate,
                SnapDistance = snapDistance,
                Tolerance = tolerance,
            });

        /// <summary>The same, with every option of the attribute, such as its precision.</summary>
        public Layout<T> Blend(string path, BlendAttribute rule)
        {
            rules[root.Find(path)] = rule ?? throw new System.ArgumentNullException(nameof(rule));
            return this;
        }

        /// <summary>The name of the field at a byte, such as a <see cref="Correction.Offset"/>; null for padding.</summary>
        public string NameAt(int offset) =>
            root.Leaves.FirstOrDefault(leaf => leaf.Offset <= offset && offset < leaf.Offset + leaf.Size)?.FullName;

        /// <summary>Checks the layout and makes the native one, for the raw layer.</summary>
        /// <exception cref="System.ArgumentException">A field, which is named, cannot work.</exception>
        public CompiledLayout Compile() => new CompiledLayout(sizeof(T), Describe());

        internal NamedFields<Native.tl_field> Describe() => new BlendPlan(root, sizeof(T), rules).Fields;
    }
}
