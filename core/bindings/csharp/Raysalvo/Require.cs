using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Raysalvo.Native;

namespace Raysalvo
{
    // The library sees only pointers, so every length is checked here first. Mono inlines only what it is told to.
    internal static unsafe class Require
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Success(Status status, Error* error)
        {
            if (status != Status.Ok)
                Refuse(status, error);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Length(int length, long needed, string name)
        {
            if (length < needed)
                throw TooShort(length, needed, name);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void LengthUnlessEmpty(int length, long needed, string name)
        {
            if (length > 0)
                Length(length, needed, name);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static uint AtLeast(int least, int value, string name) =>
            value >= least ? (uint)value : throw TooSmall(least, value, name);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        private static void Refuse(Status status, Error* error) =>
            throw new RaysalvoException(status, Marshal.PtrToStringUTF8((IntPtr)error->Message));

        private static ArgumentException TooShort(int length, long needed, string name) =>
            new($"{name} has {length} elements, but {needed} are needed.", name);

        private static ArgumentOutOfRangeException TooSmall(int least, int value, string name) =>
            new(name, $"{name} is {value}, but must be at least {least}.");
    }
}
