#if UNITY_2021_3_OR_NEWER
namespace Tickline
{
    internal enum MessageType { Trigger, Call, Grab, Granted, Refused, Dropped, AtRest }

    /// <summary>The one kind of event that the components send each other.</summary>
    internal struct Message
    {
        public MessageType Type;
        public int Value;

        public Message(MessageType type, int value = 0) => (Type, Value) = (type, value);
    }
}
#endif
