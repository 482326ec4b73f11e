using System;
using System.IO;
using Raysalvo.Native;
using static Raysalvo.Native.Api;

namespace Raysalvo
{
    public sealed unsafe partial class World
    {
        /// <summary>Resolves hitscan shots, each in the world as its shooter saw it.</summary>
        /// <param name="scratch">This thread's.</param>
        /// <param name="shots">Any slice of the tick's.</param>
        /// <param name="results">One for each shot. A bad shot gets a status here, and no hits.</param>
        /// <param name="hits">Shot i's start at <c>i * maxHits</c>.</param>
        /// <param name="rules">Default the three-trace preset in the world's units.</param>
        /// <param name="maxHits">The room for each shot.</param>
        /// <param name="traces">Shot i's start at <c>i * Constants.TraceCount</c>; default none.</param>
        public void Shoot(Scratch scratch, ReadOnlySpan<Shot> shots, Span<ShotResult> results, Span<Hit> hits,
            RuleSet? rules = null, int maxHits = 1, Span<ShotTrace> traces = default)
        {
            uint hitsEach = Require.AtLeast(1, maxHits, nameof(maxHits));
            Require.Length(results.Length, shots.Length, nameof(results));
            Require.Length(hits.Length, shots.Length * hitsEach, nameof(hits));
            Require.LengthUnlessEmpty(traces.Length, (long)shots.Length * Constants.TraceCount, nameof(traces));
            using Lease reading = Read(), working = Scratch.Use(scratch), ruling = rules?.Read() ?? default;
            fixed (Shot* shot = shots)
            fixed (ShotResult* result = results)
            fixed (Hit* hit = hits)
            fixed (ShotTrace* trace = traces)
            fixed (ShotBatch* batch = &scratch.Shots)
            fixed (Error* error = &scratch.Failure)
            {
                batch->Shots = shot;
                batch->Count = (uint)shots.Length;
                batch->Results = result;
                batch->Hits = hit;
                batch->MaxHits = hitsEach;
                batch->Rules = rules == null ? null : rules.Handle;
                batch->RuleCount = (uint)(rules?.Count ?? 0);
                batch->Traces = trace;
                batch->Counters = scratch.Counters;
                Require.Success(rsv_shoot(handle, scratch.Handle, batch, error), error);
            }
        }

        /// <summary>
        /// Writes a shot and what it depends on as JSON, for <c>raysalvo explain</c>. Call it before the next
        /// commit, with the rules and <paramref name="maxHits"/> of the shot's batch. It takes as long as
        /// thousands of shots.
        /// </summary>
        public void Capture(Scratch scratch, Stream output, Shot shot, RuleSet? rules = null, int maxHits = 1,
            CaptureOptions options = default)
        {
            using Lease reading = Read(), working = Scratch.Use(scratch), ruling = rules?.Read() ?? default;
            var desc = new CaptureDesc
            {
                Shot = &shot, MaxHits = Require.AtLeast(1, maxHits, nameof(maxHits)),
                Rules = rules == null ? null : rules.Handle, RuleCount = (uint)(rules?.Count ?? 0),
            };
            Capture(scratch, output, desc.Sized(), options);
        }

        /// <summary>The same for a visibility query.</summary>
        public void Capture(Scratch scratch, Stream output, VisibilityQuery query, ReadOnlySpan<BodyId> skip = default,
            CaptureOptions options = default)
        {
            using Lease reading = Read(), working = Scratch.Use(scratch);
            fixed (BodyId* skipped = skip)
            {
                var desc = new CaptureDesc
                {
                    Visibility = new SkipLists(scratch, skipped, skip.Length).Next(&query, &query.Filter, 1, out _),
                    VisibilitySize = (uint)sizeof(VisibilityQuery),
                };
                Capture(scratch, output, desc.Sized(), options);
            }
        }

        private void Capture(Scratch scratch, Stream output, CaptureDesc desc, CaptureOptions options)
        {
            using var callbacks = new Callbacks(output, options.Names);
            desc.Margin = options.Margin;
            desc.NearbyTicks = options.NearbyTicks;
            desc.Write = Callbacks.Write;
            desc.Name = Callbacks.Name;
            desc.User = callbacks.User;
            Error error;
            callbacks.RequireSuccess(rsv_capture(handle, scratch.Handle, &desc, &error), &error);
        }
    }

    /// <summary>What a capture keeps beyond what its result needs.</summary>
    public struct CaptureOptions
    {
        /// <summary>Around the traces, in world units; default 2 m.</summary>
        public float Margin { get; set; }

        /// <summary>Before and after the view time; default 6.</summary>
        public uint NearbyTicks { get; set; }

        /// <summary>The game's name for a body's index, a part or a material, or null for the number.</summary>
        public Func<Named, uint, string?>? Names { get; set; }
    }
}
