using StandIn;

namespace UnityEngine
{
    public enum EventType { MouseDown, Repaint, Used }

    public enum KeyCode { None, A, D, E, R, S, W, Space, Tab, Mouse0 }

    public sealed class Event
    {
        public static Event current { get; set; }

        public EventType type { get; set; }

        public Vector2 mousePosition { get; set; }
    }

    public static class Input
    {
        public static Vector3 mousePosition => Engine.Pointer;

        public static bool GetKey(KeyCode key) => Engine.Held.Contains(key);

        public static bool GetKeyDown(KeyCode key) => Engine.Pressed.Contains(key);

        public static float GetAxisRaw(string axisName) => axisName == "Horizontal" ? Axis(KeyCode.A, KeyCode.D) : Axis(KeyCode.S, KeyCode.W);

        private static float Axis(KeyCode less, KeyCode more) => (GetKey(more) ? 1 : 0) - (GetKey(less) ? 1 : 0);
    }

    /// <summary>Drawing a control lists it in <see cref="Engine.Drawn"/>. A press of the mouse on one works it.</summary>
    public static class GUI
    {
        public static void Box(Rect position, string text) => Draw(position, text);

        public static void Label(Rect position, string text) => Draw(position, text);

        public static bool Toggle(Rect position, bool value, string text) => IsPressed(position, text) != value;

        public static float HorizontalSlider(Rect position, float value, float leftValue, float rightValue) =>
            IsPressed(position, "") ? leftValue + (rightValue - leftValue) * (Event.current.mousePosition.x - position.x) / position.width : value;

        private static void Draw(Rect position, string text)
        {
            if (Event.current.type == EventType.Repaint) Engine.Drawn.Add((position, text));
        }

        private static bool IsPressed(Rect position, string text)
        {
            Draw(position, text);
            if (Event.current.type != EventType.MouseDown || !position.Contains(Event.current.mousePosition)) return false;
            Event.current.type = EventType.Used;
            return true;
        }
    }
}
