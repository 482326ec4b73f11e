using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Raysalvo
{
    /// <summary>
    /// Owns native memory, which is freed once this is disposed or collected and nothing uses it any more.
    /// A call after <see cref="Dispose"/> throws <see cref="ObjectDisposedException"/>. A call that needs the
    /// object to itself never waits: if it meets another, one throws <see cref="InvalidOperationException"/>.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        // The state has two bits and two counts, so that a call costs one atomic operation on its way in
        // and one on its way out. Finalizers run in any order, which the count of holders makes safe.
        private const long Disposed = 1, Writer = 2, Reader = 4, Holder = 1L << 32;
        private const long WriterOrReaders = Holder - Writer;

        private long state;

        private protected NativeObject() { }

        /// <summary>Does what <see cref="Dispose"/> does.</summary>
        ~NativeObject() => Close();

        /// <summary>Frees the memory, now or when the last call or world that uses it has finished.</summary>
        public void Dispose()
        {
            Close();
            GC.SuppressFinalize(this);
        }

        // For a call that takes the object as const.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Lease Read() => Enter(Reader, excluded: Writer);

        // For a call that needs the object to itself.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Lease Write() => Enter(Writer, excluded: WriterOrReaders);

        // For another object that points to this one.
        internal Lease Hold() => Enter(Holder, excluded: 0);

        // Called once, on any thread, and also if the constructor threw.
        private protected abstract void Destroy();

        private protected unsafe T* UnlessDisposed<T>(T* handle) where T : unmanaged =>
            (Volatile.Read(ref state) & Disposed) == 0 ? handle : throw Refusal(Disposed);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private Lease Enter(long share, long excluded)
        {
            long seen;
            do
            {
                seen = Volatile.Read(ref state);
                if ((seen & (excluded | Disposed)) != 0)
                    throw Refusal(seen);
            } while (Interlocked.CompareExchange(ref state, seen + share, seen) != seen);
            return new Lease(this, share);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void Leave(long share)
        {
            if (Interlocked.Add(ref state, -share) == Disposed)
                Destroy();
        }

        private void Close()
        {
            long seen;
            do
                seen = Volatile.Read(ref state);
            while (Interlocked.CompareExchange(ref state, seen | Disposed, seen) != seen);
            if (seen == 0)
                Destroy();
        }

        private InvalidOperationException Refusal(long seen) => (seen & Disposed) != 0
            ? new ObjectDisposedException(GetType().Name)
            : new InvalidOperationException(
                $"Another call is using this {GetType().Name}, and one of the two needs it to itself.");

        // Keeps an object from being collected or freed. The default keeps none.
        internal readonly struct Lease : IDisposable
        {
            private readonly NativeObject? owner;
            private readonly long share;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public Lease(NativeObject owner, long share) => (this.owner, this.share) = (owner, share);

            public bool IsHeld => owner != null;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public void Dispose() => owner?.Leave(share);
        }
    }
}
