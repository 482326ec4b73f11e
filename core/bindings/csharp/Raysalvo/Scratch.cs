using System;
using System.Runtime.CompilerServices;
using Raysalvo.Native;
using static Raysalvo.Native.Api;

namespace Raysalvo
{
    /// <summary>One thread's working memory. It serves any world, and batches of any length.</summary>
    public sealed unsafe class Scratch : NativeObject
    {
        private readonly NativeScratch* handle;
        private readonly Counters* counters;

        // For the call that has this scratch to itself. Mono takes long to clear such large locals.
        internal ShotBatch Shots = default(ShotBatch).Sized();
        internal Error Failure;

        /// <summary>With <paramref name="countsWork"/>, its batches count their work for <see cref="TakeCounters"/>.</summary>
        public Scratch(bool countsWork = false)
        {
            Error error;
            fixed (NativeScratch** created = &handle)
                Require.Success(rsv_scratch_create(null, created, &error), &error);
            SkipRoom = Block.Create(SkipLists.RoomBytes, "a scratch");
            if (countsWork)
            {
                counters = (Counters*)Block.Create(sizeof(Counters), "a scratch");
                *counters = default(Counters).Sized();
            }
        }

        /// <summary>For <see cref="Api"/>. Keep this object alive and undisposed while you use it.</summary>
        public NativeScratch* Handle => UnlessDisposed(handle);

        internal Counters* Counters => counters;

        internal byte* SkipRoom { get; }

        /// <summary>The work of its queries and shots since the last call.</summary>
        public Counters TakeCounters()
        {
            using Lease writing = Write();
            if (counters == null)
                throw new InvalidOperationException("This scratch was made without countsWork.");
            Counters taken = *counters;
            *counters = default(Counters).Sized();
            return taken;
        }

        /// <summary>
        /// Takes as many as fit of the poses whose bones its batches found missing, and says how many. Give those
        /// with <see cref="World.GiveBones"/>, and run the flagged queries again.
        /// </summary>
        public int TakeMissing(Span<BodyId> bodies, Span<uint> ticks)
        {
            Require.Length(ticks.Length, bodies.Length, nameof(ticks));
            using Lease writing = Write();
            fixed (BodyId* body = bodies)
            fixed (uint* tick = ticks)
                return (int)rsv_scratch_take_missing(handle, body, tick, (uint)bodies.Length);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static Lease Use(Scratch scratch) => Require.NotNull(scratch, nameof(scratch)).Write();

        private protected override void Destroy()
        {
            rsv_scratch_destroy(handle);
            rsv_block_destroy(SkipRoom);
            rsv_block_destroy(counters);
        }
    }
}
