#if UNITY_2021_3_OR_NEWER
using System;
using Tickline.Replication;
using UnityEngine;

namespace Tickline
{
    // Between the transform and the handle. Frames and ticks see a parent at different times, so a pose is kept relative
    // to its parent here, and joins the parent's HandlePose only on its way in or out.
    public sealed partial class TicklineTransform
    {
        private EntityKind kind;
        private TicklineAnchor anchor;
        private LastTwo<TransformState> captured;
        private TransformState shown, sent;
        private ulong? sentParent;
        [NonSerialized] private long publishedIn;
        [NonSerialized] private bool hasCaptured, hasSent, hasState;

        internal override ulong? WantedOwner => body != null && body.Runner.HasValue ? body.Runner : OwnerUnder(Authority);

        internal override bool ChangesInTicks => MovesInTicks || !HasAuthority;

        internal override Pose EntityPose => InAnchor(HasAuthority ? captured.Latest.Pose : fade.Apply(relative), anchor != null ? anchor.EntityPose : default);

        private protected override bool IsClaimed => body != null && body.IsClaimed;

        /// <summary>Whether another machine has said where it is to stand.</summary>
        private bool IsTold => hasState && (!HasAuthority || MustLoad);

        private Pose AnchorPose => anchor != null ? anchor.HandlePose : default;

        /// <summary>Under another object, local scales differ between a machine that parents it and one that attaches it.</summary>
        private bool HasWorldScale => anchor != null && anchor.Synced != Synced;

        internal override void Prepare()
        {
            kind = Precision == TransformPrecision.Fine || Hitboxes != null ? Session.Schema.Fine : Session.Schema.Normal;
            (anchor, sentParent, publishedIn, hasCaptured, hasSent) = (null, null, -1, false, false);
            (body, rider) = Frame == transform ? (GetComponent<TicklineRigidbody>(), GetComponent<TicklineRider>()) : (null, null);
            if (body != null) body.Prepare(this);
            if (Hitboxes != null) Hitboxes.Prepare(this);
        }

        internal override void Spawn(Server server)
        {
            shown = Describe();
            HandlePose = InAnchor(shown.Pose, AnchorPose);
            server.Spawn(kind.Number, Entity, shown);
        }

        internal override void Flush()
        {
            (hasSent, hasState) = (false, false);
            // A lift must carry it until its owner has heard.
            if (HasAuthority) Board();
            Write(Describe());
        }

        internal override void Capture()
        {
            Follow();
            if (!HasAuthority || Frame == null) return;
            if (body != null && body.IsHeld && HasLostParent) body.Throw(Vector3.zero);
            Board();
            TicklineAnchor before = anchor;
            TransformState state = Describe();
            captured.Add(state, !hasCaptured || MovesInTicks || !ReferenceEquals(before, anchor));
            hasCaptured = true;
            if (body != null) body.ReportRest();
        }

        internal override void Publish()
        {
            if (publishedIn == Session.Step || !IsSpawned) return;
            publishedIn = Session.Step;
            if (MovesInTicks && IsServer) Capture();
            if (anchor != null) anchor.Publish();
            if (HasAuthority && hasCaptured && (IsServer || IsOwned)) Write(IsServer ? captured.At(kind.Layout, Session.Fraction) : captured.Latest);
            else if (IsTold && IsServer) HandlePose = InAnchor(relative, AnchorPose);
        }

        internal override void Read()
        {
            if (!HasAuthority) Take(ServerSession.Server.GetState<TransformState>(Entity));
        }

        /// <summary>Takes a state in the world, which <see cref="Resolve"/> then relates to the parent's.</summary>
        internal void Take(in TransformState state)
        {
            HandlePose = state.Pose;
            if (!HasAuthority || MustLoad) (shown, hasState) = (state, true);
        }

        internal void Resolve()
        {
            if (!IsTold) return;
            ulong? parent = shown.HasParent != 0 ? Session.ParentOf(Entity) : null;
            anchor = Session.Objects.Find(parent) as TicklineAnchor;
            if (anchor != null && (!anchor.IsSpawned || anchor.Frame == null)) anchor = null;
            attached = anchor != null ? anchor.Sockets.Find(shown.Socket) : null;
            if (anchor != null) relative = shown.Pose.RelativeTo(anchor.HandlePose);
            else if (shown.Socket == 0 || Frame == null) relative = shown.Pose;
            // The socket has gone with its parent, so it waits where it is for its next state.
            else relative = Space == Space.Self ? Frame.GetLocalPose() : Frame.GetPose();
            sentParent = parent;
        }

        internal override void Show()
        {
            if (!IsTold || Frame == null) return;
            if (anchor != null) anchor.Follow();
            Place();
            if (SyncScale) Frame.localScale = HasWorldScale && Frame.parent != null ? Unscale(shown.Scale, Frame.parent.lossyScale) : shown.Scale;
            if (MustLoad) TakeOver();
        }

        internal override void Receive(ulong sender, Message message)
        {
            if (body != null) body.Receive(sender, message);
            else if (message.Type == MessageType.Grab && IsServer) ServerSession.Send(sender, this, new Message(MessageType.Refused));
        }

        internal override void OnOverridden()
        {
            base.OnOverridden();
            if (body != null) body.Halt();
        }

        internal override void OnAbandoned(ulong client)
        {
            if (body != null && body.Runner == client) body.TakeBack();
        }

        internal override void OnRemovedFromClient()
        {
            if (body is object) body.HandBack();
        }

        private protected override void OnPresenceChanged(bool hadAuthority)
        {
            bool wasTold = hasState;
            if (HasAuthority != hadAuthority || !IsSpawned) (hasCaptured, hasSent, hasState) = (false, false, false);
            if (!hasState) StopFading();
            // The server goes on from what it last showed of the owner's states.
            if (HasAuthority && !hadAuthority && IsServer && wasTold) TakeOver();
            else if (body != null && !MustLoad) body.Refresh();
        }

        private protected override void Release()
        {
            if (body is object) body.Release();
            (attached, anchor, body) = (null, null, null);
        }

        private static Vector3 Unscale(Vector3 scale, Vector3 by) =>
            new Vector3(by.x == 0 ? 0 : scale.x / by.x, by.y == 0 ? 0 : scale.y / by.y, by.z == 0 ? 0 : scale.z / by.z);

        private Pose InAnchor(Pose pose, Pose anchorPose) => anchor != null ? pose.GetTransformedBy(anchorPose) : pose;

        /// <summary>Two machines may each attach their object to the other's. Then this one lets go.</summary>
        private bool HangsFromItself()
        {
            var above = anchor as TicklineTransform;
            for (int left = Session.Objects.Transforms.Count; left > 0 && above is object; left--, above = above.anchor as TicklineTransform)
            {
                if (ReferenceEquals(above, this)) return true;
            }
            return false;
        }

        private void Board()
        {
            if (rider != null && rider.isActiveAndEnabled) rider.Board(this);
        }

        private void TakeOver()
        {
            (MustLoad, hasCaptured, hasSent) = (false, false, false);
            Attach(attached);
            if (rider != null) rider.Adopt(this, anchor as TicklineLift);
            Physics.SyncTransforms();
            if (body != null) body.Resume(shown.Velocity, shown.AngularVelocity);
        }

        /// <summary>Its state now, with a pose relative to the anchor that this finds.</summary>
        private TransformState Describe()
        {
            Transform parent = SyncParent ? Parent : null;
            anchor = Session.Objects.AnchorAbove(parent);
            if (anchor != null && !anchor.IsSpawned) anchor = null;
            if (HangsFromItself()) (anchor, attached) = (null, null);
            Pose pose = anchor == null ? Space == Space.Self ? Frame.GetLocalPose() : Frame.GetPose()
                : attached != null ? relative
                : new Pose(Vector3.Scale(Frame.localPosition, parent.lossyScale), Frame.localRotation);
            return new TransformState
            {
                Position = SyncPosition ? pose.position : Vector3.zero,
                Rotation = SyncRotation ? pose.rotation : Quaternion.identity,
                Scale = !SyncScale ? Vector3.one : HasWorldScale ? Frame.lossyScale : Frame.localScale,
                Velocity = body != null ? body.Velocity : Vector3.zero,
                AngularVelocity = body != null ? body.AngularVelocity : Vector3.zero,
                Socket = anchor != null ? anchor.Sockets.NumberOf(parent) : 0,
                Teleports = shown.Teleports,
                HasParent = (ushort)(anchor != null ? 1 : 0),
            };
        }

        private void Write(TransformState state)
        {
            ulong? parent = anchor != null ? anchor.Entity : (ulong?)null;
            HandlePose = InAnchor(state.Pose, AnchorPose);
            // The handle keeps an unchanged child with its parent.
            if (hasSent && parent == sentParent && state.IsExactly(sent)) return;
            if (parent != sentParent) Session.SetParent(Entity, parent);
            (sent, sentParent, hasSent, shown) = (state, parent, true, state);
            relative = HasAuthority && attached != null ? relative : state.Pose;
            state.Pose = HandlePose;
            Session.SetState(Entity, state);
        }
    }
}
#endif
