using System;
using Raysalvo.Native;
using static Raysalvo.Native.Api;

namespace Raysalvo
{
    public sealed unsafe partial class World
    {
        // For the call that has the world to itself. Mono takes long to clear such large locals.
        private PoseBatch poses = default(PoseBatch).Sized();
        private Error failure;

        /// <summary>Sets the poses that the next commit records. A bad one leaves its body as it was.</summary>
        /// <param name="bodies">Any others keep their poses.</param>
        /// <param name="roots">In the world.</param>
        /// <param name="bones">Without them, the bones stay as they were.</param>
        /// <param name="flags">For each body; default none.</param>
        /// <param name="statuses">
        /// Receives each pose's outcome. Without it the first bad pose throws, after the good ones are set.
        /// </param>
        /// <returns>Whether all were good.</returns>
        public bool Pose(ReadOnlySpan<BodyId> bodies, ReadOnlySpan<Transform> roots, in Bones bones = default,
            ReadOnlySpan<PoseFlags> flags = default, Span<Status> statuses = default)
        {
            Require.Length(roots.Length, bodies.Length, nameof(roots));
            return Submit(bodies, roots, bones, null, flags, null, statuses);
        }

        /// <summary>
        /// Poses on demand: in place of bones, each body has a box that holds its hitboxes.
        /// <see cref="Scratch.TakeMissing"/> says whose bones the queries then need.
        /// </summary>
        public bool PoseOnDemand(ReadOnlySpan<BodyId> bodies, ReadOnlySpan<Transform> roots,
            ReadOnlySpan<Bounds> bounds, ReadOnlySpan<PoseFlags> flags = default, Span<Status> statuses = default)
        {
            Require.Length(bounds.Length, bodies.Length, nameof(bounds));
            Require.Length(roots.Length, bodies.Length, nameof(roots));
            fixed (Bounds* bound = bounds)
                return Submit(bodies, roots, default, bound, flags, null, statuses);
        }

        /// <summary>Gives bones that are on demand: those of <c>bodies[i]</c> at <c>ticks[i]</c>.</summary>
        public bool GiveBones(ReadOnlySpan<BodyId> bodies, ReadOnlySpan<uint> ticks, in Bones bones,
            Span<Status> statuses = default)
        {
            Require.Length(ticks.Length, bodies.Length, nameof(ticks));
            fixed (uint* tick = ticks)
                return Submit(bodies, default, bones, null, default, tick, statuses);
        }

        // Gives bones if there are ticks, and otherwise poses.
        private bool Submit(ReadOnlySpan<BodyId> bodies, ReadOnlySpan<Transform> roots, in Bones bones, Bounds* bounds,
            ReadOnlySpan<PoseFlags> flags, uint* ticks, Span<Status> statuses)
        {
            Require.LengthUnlessEmpty(flags.Length, bodies.Length, nameof(flags));
            Require.Length(bones.Count, bodies.Length * bones.PerBody, nameof(bones));
            Require.LengthUnlessEmpty(statuses.Length, bodies.Length, nameof(statuses));
            if (!statuses.IsEmpty)
            {
                statuses = statuses.Slice(0, bodies.Length);
                statuses.Clear();
            }
            using Lease writing = Write();
            fixed (BodyId* body = bodies)
            fixed (Transform* root = roots)
            fixed (PoseFlags* flag = flags)
            fixed (byte* bone = bones.Bytes)
            fixed (int* parent = bones.Parents)
            fixed (Status* outcome = statuses)
            fixed (PoseBatch* batch = &poses)
            fixed (Error* error = &failure)
            {
                batch->Roots = root;
                batch->Bounds = bounds;
                batch->Flags = flag;
                batch->Count = (uint)bodies.Length;
                batch->Bodies = body;
                batch->Statuses = outcome;
                batch->Bones = bones.Format == null ? (Transform*)bone : null;
                batch->EngineBones = bones.Format == null ? null : bone;
                batch->BoneFormat = bones.Format.GetValueOrDefault();
                batch->BoneCount = bones.PerBody;
                batch->BoneStride = (uint)bones.Stride;
                batch->BoneFrame = bones.Frame;
                batch->Parents = parent;
                Status status = ticks == null
                    ? rsv_world_pose(handle, batch, error)
                    : rsv_world_give_bones(handle, batch, ticks, error);
                // A batch that is wrong as a whole marks no pose.
                if (status != Status.Ok && !AnyIsBad(statuses))
                    Require.Success(status, error);
                return status == Status.Ok;
            }
        }

        private static bool AnyIsBad(ReadOnlySpan<Status> statuses)
        {
            foreach (Status status in statuses)
                if (status != Status.Ok)
                    return true;
            return false;
        }
    }
}
