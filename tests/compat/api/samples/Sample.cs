// An API in two versions. What is named `Lost` breaks in the later one; the rest only grows.
using UnityEngine;

namespace UnityEngine
{
    public class MonoBehaviour { }

    public sealed class SerializeField : System.Attribute { }
}

namespace Sample
{
#if !LATER
    public enum Kind { Kept, LostValue }

    public class Thing : MonoBehaviour
    {
        [SerializeField] internal float LostInScenes = 1;
        public int LostSetter { get; set; }
        public void LostRemoved() { }
        public void LostParameterName(int a) { }
        public void LostToCompiledCalls(int a) { }
        public void KeptMoved() { }
    }
#else
    public enum Kind { Kept, Added, LostValue }

    public class Base : MonoBehaviour
    {
        public void KeptMoved() { }
    }

    public class Thing : Base
    {
        internal float LostInScenes = 1;
        public int LostSetter { get; }
        public void LostParameterName(int b) { }
        public void LostToCompiledCalls(int a, int b = 0) { }
    }
#endif
}
