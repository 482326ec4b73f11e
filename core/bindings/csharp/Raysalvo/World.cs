using System;
using System.Collections.Generic;
using Raysalvo.Native;
using static Raysalvo.Native.Api;

namespace Raysalvo
{
    /// <summary>
    /// Bodies, and where they were over the last ticks. Each tick, add, pose and remove what changed, then
    /// commit; those calls need the world to themselves. Any number of threads may query it, each with its own
    /// <see cref="Scratch"/>. The first span of a batch sets its count, and the others may be longer.
    /// </summary>
    public sealed unsafe partial class World : NativeObject
    {
        private readonly NativeWorld* handle;

        // By body index: the meshes of the bodies that have not left the history.
        private readonly Lease[] meshes = Array.Empty<Lease>();

        // Those of them that are removed, in the order in which they will leave it.
        private readonly Queue<BodyId> removed;

        /// <summary>Takes all the memory that it will need. A field that is left at zero has its default.</summary>
        public World(WorldDesc desc = default)
        {
            desc = desc.Sized();
            Error error;
            fixed (NativeWorld** created = &handle)
                Require.Success(rsv_world_create(&desc, created, &error), &error);
            uint maxBodies = Info.MaxBodies;
            meshes = new Lease[maxBodies];
            removed = new Queue<BodyId>((int)maxBodies);
            MaxCharacters = desc.MaxCharacters != 0 ? desc.MaxCharacters : Math.Min(256, maxBodies);
        }

        /// <summary>For <see cref="Api"/>. Keep this object alive and undisposed while you use it.</summary>
        public NativeWorld* Handle => UnlessDisposed(handle);

        /// <summary>Its counts, its size, and the ticks that can be asked about.</summary>
        public WorldInfo Info
        {
            get
            {
                using Lease reading = Read();
                WorldInfo info = default(WorldInfo).Sized();
                Error error;
                Require.Success(rsv_world_get_info(handle, &info, &error), &error);
                return info;
            }
        }

        /// <summary>The time of the last commit.</summary>
        public Time Now
        {
            get
            {
                using Lease reading = Read();
                return rsv_world_now(handle);
            }
        }

        internal uint MaxCharacters { get; }

        /// <summary>Adds scenery, from the next commit. The world keeps the mesh for as long as it needs it.</summary>
        public BodyId Add(Mesh mesh, BodyDesc desc = default)
        {
            using Lease writing = Write();
            Lease held = Require.NotNull(mesh, nameof(mesh)).Hold();
            try
            {
                desc.Mesh = mesh.Handle;
                return Add(desc, held);
            }
            catch
            {
                held.Dispose();
                throw;
            }
        }

        /// <summary>Adds a character, from the next commit. The hitboxes are copied.</summary>
        public BodyId Add(ReadOnlySpan<Hitbox> hitboxes, BodyDesc desc = default)
        {
            using Lease writing = Write();
            fixed (Hitbox* hitbox = hitboxes)
            {
                desc.Hitboxes = hitbox;
                desc.HitboxCount = (uint)hitboxes.Length;
                return Add(desc, default);
            }
        }

        /// <summary>The body is gone from the next commit. Queries about earlier times still meet it.</summary>
        public void Remove(BodyId body)
        {
            using Lease writing = Write();
            Error error;
            Require.Success(rsv_body_remove(handle, body, &error), &error);
            if (meshes[body.Index].IsHeld)
                removed.Enqueue(body);
        }

        /// <summary>Records everything since the last commit as the state at a later tick.</summary>
        public void Commit(uint tick)
        {
            using Lease writing = Write();
            fixed (Error* error = &failure)
                Require.Success(rsv_world_commit(handle, tick, error), error);
            ReleaseStaleMeshes();
        }

        /// <summary>Whether the id names a body, which it does until a removed one has left the history.</summary>
        public bool Contains(BodyId body)
        {
            using Lease reading = Read();
            return !IsStale(body);
        }

        /// <summary>What a body is, as last set.</summary>
        public BodyInfo GetInfo(BodyId body)
        {
            using Lease reading = Read();
            BodyInfo info = default(BodyInfo).Sized();
            Error error;
            Require.Success(rsv_body_get_info(handle, body, &info, &error), &error);
            return info;
        }

        /// <summary>Takes effect with the next commit, and is rewound like a pose.</summary>
        public void SetLayers(BodyId body, ulong layers)
        {
            using Lease writing = Write();
            Error error;
            Require.Success(rsv_body_set_layers(handle, body, layers, &error), &error);
        }

        /// <summary>Takes effect at once, for the past too.</summary>
        public void SetTeam(BodyId body, uint team)
        {
            using Lease writing = Write();
            Error error;
            Require.Success(rsv_body_set_team(handle, body, team, &error), &error);
        }

        /// <summary>Swaps a character's hitboxes from the next commit. Call it before that tick's pose.</summary>
        public void SetHitboxes(BodyId body, ReadOnlySpan<Hitbox> hitboxes)
        {
            using Lease writing = Write();
            Error error;
            fixed (Hitbox* hitbox = hitboxes)
                Require.Success(
                    rsv_body_set_hitboxes(handle, body, hitbox, (uint)sizeof(Hitbox), (uint)hitboxes.Length, &error),
                    &error);
        }

        /// <summary>From the next commit, the hitboxes with these numbers block nothing, and all others do.</summary>
        public void SetDisabled(BodyId body, ReadOnlySpan<uint> hitboxes)
        {
            using Lease writing = Write();
            Error error;
            fixed (uint* number = hitboxes)
                Require.Success(rsv_body_set_disabled(handle, body, number, (uint)hitboxes.Length, &error), &error);
        }

        /// <summary>From the next commit, scales a character's hitboxes and bones about its root.</summary>
        public void SetScale(BodyId body, float scale)
        {
            using Lease writing = Write();
            Error error;
            Require.Success(rsv_body_set_scale(handle, body, scale, &error), &error);
        }

        /// <summary>From the next commit, the body rides on the carrier, or on nothing for the default id.</summary>
        public void SetCarrier(BodyId body, BodyId carrier)
        {
            using Lease writing = Write();
            Error error;
            Require.Success(rsv_body_set_carrier(handle, body, carrier, &error), &error);
        }

        private protected override void Destroy()
        {
            rsv_world_destroy(handle);
            foreach (Lease mesh in meshes)
                mesh.Dispose();
            Array.Clear(meshes, 0, meshes.Length); // lets them be collected
        }

        private BodyId Add(BodyDesc desc, Lease mesh)
        {
            // Api may have removed or committed behind our back, and so freed the index that comes next.
            ReleaseStaleMeshes();
            desc = desc.Sized();
            BodyId body;
            Error error;
            Require.Success(rsv_body_add(handle, &desc, &body, &error), &error);
            ReplaceMesh(body, mesh);
            return body;
        }

        private bool IsStale(BodyId body)
        {
            BodyInfo info = default(BodyInfo).Sized();
            return rsv_body_get_info(handle, body, &info, null) == Status.StaleId;
        }

        private void ReleaseStaleMeshes()
        {
            while (removed.Count > 0 && IsStale(removed.Peek()))
                ReplaceMesh(removed.Dequeue(), default);
        }

        private void ReplaceMesh(BodyId body, Lease mesh)
        {
            meshes[body.Index].Dispose();
            meshes[body.Index] = mesh;
        }
    }
}
