#if UNITY_2021_3_OR_NEWER
namespace Tickline
{
    /// <summary>A state at the last two frames or ticks, for a moment that lies between them.</summary>
    internal struct LastTwo<T> where T : unmanaged
    {
        private T before;

        public T Latest { get; private set; }

        public void Add(in T state, bool startsAfresh) => (before, Latest) = (startsAfresh ? state : Latest, state);

        /// <summary>Across a teleport it is the later one.</summary>
        public T At(CompiledLayout layout, double fraction) => layout.Blend(before, Latest, fraction);
    }
}
#endif
