using StandIn;

namespace UnityEngine
{
    public enum PrimitiveType { Capsule, Cube }

    public enum LightType { Spot, Directional }

    public struct Color
    {
        public float r, g, b;

        public Color(float r, float g, float b) => (this.r, this.g, this.b) = (r, g, b);

        public static Color red => new Color(1, 0, 0);

        public static Color green => new Color(0, 1, 0);

        public static Color cyan => new Color(0, 1, 1);

        public static Color yellow => new Color(1, 0.92f, 0.016f);

        public static Color gray => new Color(0.5f, 0.5f, 0.5f);
    }

    public class Material : Object
    {
        public Color color { get; set; }
    }

    public class Renderer : Component
    {
        public bool enabled { get; set; } = true;

        public bool forceRenderingOff { get; set; }

        public Material material { get; } = new Material();
    }

    public sealed class Light : Component
    {
        public LightType type { get; set; }
    }

    public static class Gizmos
    {
        public static Color color { get; set; }

        public static Matrix4x4 matrix { get; set; }

        public static void DrawLine(Vector3 from, Vector3 to) => Draw("line", to);

        public static void DrawWireSphere(Vector3 center, float radius) => Draw("sphere", center);

        public static void DrawWireCube(Vector3 center, Vector3 size) => Draw("cube", center);

        private static void Draw(string shape, Vector3 place) => Engine.DrawnGizmos.Add((shape, matrix.MultiplyPoint(place)));
    }

    public static class Screen
    {
        public static int width => 1280;

        public static int height => 720;
    }

    public sealed class Camera : Component
    {
        /// <summary>In pixels, for the default 60 degrees from top to bottom.</summary>
        private const float FocalLength = 360 / 0.57735f;

        public static Camera main => Engine.Objects.Find(thing => thing.GetComponent<Camera>()?.tag == "MainCamera")?.GetComponent<Camera>();

        public int cullingMask { get; set; } = -1;

        /// <summary>The projections here take no notice of it.</summary>
        public Rect rect { get; set; }

        public Ray ScreenPointToRay(Vector3 pos) =>
            new Ray(transform.position, transform.rotation * new Vector3(pos.x - Screen.width / 2f, pos.y - Screen.height / 2f, FocalLength));

        public Vector3 WorldToScreenPoint(Vector3 position)
        {
            Vector3 seen = Quaternion.Inverse(transform.rotation) * (position - transform.position);
            return new Vector3(Screen.width / 2f + seen.x / seen.z * FocalLength, Screen.height / 2f + seen.y / seen.z * FocalLength, seen.z);
        }
    }
}
