#if UNITY_2021_3_OR_NEWER
using System;
using Tickline.Replication;

namespace Tickline
{
    /// <summary>Passes inputs of the game's own type between characters and handles.</summary>
    internal abstract class PlayerInput : IDisposable
    {
        /// <summary>Begins a client's frame. <paramref name="local"/> is the character that reads the controls, if any.</summary>
        public abstract Frame Advance(Client client, double now, TicklineCharacter local);

        public abstract bool TryNextTick(Client client, out GameTick tick);

        public abstract void OfferAsHost(in Frame frame, TicklineCharacter local);

        public abstract void Dispose();
    }

    internal sealed class PlayerInput<T> : PlayerInput where T : unmanaged
    {
        private InputClient<T> host;

        public interface IReader
        {
            T Read();
        }

        /// <summary>On a client, that of the tick under way.</summary>
        public T Current { get; private set; }

        public override Frame Advance(Client client, double now, TicklineCharacter local) => client.Advance(now, Read(local));

        public override bool TryNextTick(Client client, out GameTick tick)
        {
            bool isDue = client.TryNextTick(out tick, out T input);
            Current = input;
            return isDue;
        }

        public override void OfferAsHost(in Frame frame, TicklineCharacter local) => (host ??= new InputClient<T>()).Offer(frame, Read(local));

        public T OfHost(long tick) => host.Get(tick);

        public override void Dispose() => host?.Dispose();

        /// <summary>Controls that throw must not stop the connection.</summary>
        private static T Read(TicklineCharacter local)
        {
            try
            {
                return local is IReader reader ? reader.Read() : default;
            }
            catch (Exception thrown)
            {
                UnityEngine.Debug.LogException(thrown, local);
                return default;
            }
        }
    }
}
#endif
