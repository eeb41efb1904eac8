#if UNITY_2021_3_OR_NEWER
using UnityEngine;

namespace Tickline
{
    /// <summary>A synchronized component with a pose: others can be attached to it, or to any transform under it.</summary>
    public abstract class TicklineAnchor : TicklineBehaviour
    {
        private Sockets sockets;

        private protected TicklineAnchor() { }

        /// <summary>The transform whose pose it has.</summary>
        internal Transform Frame { get; private set; }

        /// <summary>The pose that the handle has for it in this step. Children's states are exchanged relative to this.</summary>
        internal Pose HandlePose { get; private protected set; } = Pose.identity;

        /// <summary>The pose that the handle would have for it as it stands now.</summary>
        internal virtual Pose EntityPose => Frame.GetPose();

        internal Sockets Sockets => sockets ??= new Sockets(Frame);

        internal TicklineHitboxes Hitboxes { get; set; }

        private protected virtual Transform ChosenFrame => transform;

        internal Transform BindFrame()
        {
            (sockets, Hitboxes) = (null, null);
            return Frame = ChosenFrame;
        }

        /// <summary>Moves it along with what it is attached to.</summary>
        internal virtual void Follow() { }
    }
}
#endif
