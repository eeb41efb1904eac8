using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Tickline.Native;

namespace Tickline.Tests
{
    /// <summary>The declarations against the C header. They run from the root of the checkout.</summary>
    internal static class DeclarationTests
    {
        private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Static | BindingFlags.Instance |
            BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Type[] Types = typeof(Api).Assembly.GetTypes();
        private static readonly Type[] RawStructs = Types.Where(type => type.Name.StartsWith("tl_", StringComparison.Ordinal)).ToArray();
        private static readonly MethodInfo[] Exports = typeof(Api).GetMethods(Declared);

        [Test]
        private static void EveryStructAndFunctionOfTheHeaderIsDeclared()
        {
            Assert.Equal(InHeader(@"typedef struct (\w+)"), Sorted(RawStructs.Select(type => type.Name)));
            Assert.Equal(InHeader(@"\b(tl_\w+)\("), Sorted(Exports.Select(export => export.Name)));
            Assert.Equal(InHeader(@"#define (TL_\w+)"), Sorted(typeof(Api).GetFields().Select(constant => constant.Name)));
        }

        [Test]
        private static void TheCCompilerAgreesOnEverySizeOffsetAndConstant()
        {
            IEnumerable<string> sizes = RawStructs.Select(type => $"sizeof({type.Name}) == {SizeInMemory(type)}");
            IEnumerable<string> offsets = RawStructs.SelectMany(type => type.GetFields().Select(field =>
                $"offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)} && " +
                $"sizeof((({type.Name} *)0)->{field.Name}) == {Marshal.SizeOf(field.FieldType)}"));
            IEnumerable<string> constants = typeof(Api).GetFields().Select(constant =>
                FormattableString.Invariant($"{constant.Name} == {constant.GetValue(null)}"));
            Assert.Equal("", CompilerObjections(sizes.Concat(offsets).Concat(constants)));
            Assert.True(CompilerObjections(new[] { "sizeof(tl_clock) == 7" }).Contains("tl_clock"), "a wrong size passed");
        }

        [Test]
        private static void EveryWrappedStructHasTheBytesOfItsRawOne()
        {
            Type[] wrapped = Types.Where(type => RawOf(type) != null).ToArray();
            Assert.True(wrapped.Length > 40);
            foreach (Type type in wrapped) Assert.Equal(SizeInMemory(RawOf(type)), SizeInMemory(type));
        }

        [Test]
        private static void EveryExportIsInTheLibraryAndSuitsBurst()
        {
            Marshal.PrelinkAll(typeof(Api));
            foreach (MethodInfo export in Exports)
            {
                Assert.Equal(CallingConvention.Cdecl, export.GetCustomAttribute<DllImportAttribute>().CallingConvention);
                foreach (Type type in export.GetParameters().Select(parameter => parameter.ParameterType).Append(export.ReturnType))
                {
                    bool isNumber = type.IsPrimitive && type != typeof(bool) && type != typeof(char);
                    Assert.True(isNumber || type.IsPointer || type.GetFields().Length == 1, $"{export.Name} passes a {type}");
                }
            }
        }

        [Test]
        private static void NoExportIsLeftUnwrapped()
        {
            const byte Call = 0x28;
            var called = new HashSet<int>();
            foreach (MethodBase method in Types.SelectMany(type => type.GetMembers(Declared)).OfType<MethodBase>())
            {
                byte[] code = method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>();
                for (int at = 0; at + sizeof(int) < code.Length; at++)
                {
                    if (code[at] == Call) called.Add(BitConverter.ToInt32(code, at + 1));
                }
            }
            Assert.Equal("", Sorted(Exports.Where(export => !called.Contains(export.MetadataToken)).Select(export => export.Name)));
        }

        [Test]
        private static void EveryEnumHasMembersOfDistinctValues()
        {
            foreach (Type type in Types.Where(type => type.IsEnum))
            {
                int[] values = Enum.GetValues(type).Cast<int>().ToArray();
                Assert.True(values.Length > 1 && values.Distinct().Count() == values.Length, type.Name);
            }
        }

        [Test]
        private static void NoTypeIsNamedAsOneOfUnityOrOfSystem()
        {
            string[] unity =
            {
                "Pose", "Ray", "Time", "Space", "Event", "RenderMode", "Random", "Input", "Bounds", "Plane", "Vector3",
                "Quaternion", "Transform", "Motion", "Progress", "PreserveAttribute", "InputField", "Axis",
            };
            string[] spaces = { "System", "System.IO", "System.Collections.Generic", "System.Threading" };
            IEnumerable<string> system = typeof(object).Assembly.GetExportedTypes()
                .Where(type => !type.IsNested && spaces.Contains(type.Namespace)).Select(type => type.Name);
            Assert.Equal("", Sorted(Types.Where(type => type.IsPublic).Select(type => type.Name).Intersect(unity.Concat(system))));
        }

        [Test]
        private static void TheWrappersCommentsUseItsOwnNames()
        {
            foreach (string file in new[] { "Structs.g.cs", "Enums.g.cs" })
            {
                string text = File.ReadAllText("bindings/csharp/Runtime/Generated/" + file);
                Assert.Equal("", Regex.Match(text, @"///.*(\b(tl|TL)_|<summary>1 adds).*").Value);
                foreach (Match cited in Regex.Matches(text, @"<c>([A-Z]\w+)\.(\w+)</c>"))
                {
                    Type owner = Types.Append(typeof(DateTime)).FirstOrDefault(type => type.Name.Split('`')[0] == cited.Groups[1].Value);
                    Assert.True(owner?.GetMember(cited.Groups[2].Value).Length > 0, cited.Value);
                }
            }
        }

        private static Type RawOf(Type type) => type.GetField("Raw")?.FieldType ?? type.GetProperty("Raw")?.PropertyType;

        private static string Sorted(IEnumerable<string> names) => string.Join(" ", names.OrderBy(name => name, StringComparer.Ordinal));

        private static string InHeader(string pattern)
        {
            string code = Regex.Replace(File.ReadAllText("include/tickline.h"), "//.*", "");
            return Sorted(Regex.Matches(code, pattern).Cast<Match>().Select(match => match.Groups[1].Value));
        }

        private static int SizeInMemory(Type type) =>
            (int)typeof(Packets).GetMethod(nameof(Packets.SizeOf)).MakeGenericMethod(type).Invoke(null, null);

        private static string CompilerObjections(IEnumerable<string> claims)
        {
            var start = new ProcessStartInfo(Environment.GetEnvironmentVariable("CC") ?? "cc", "-std=c11 -fsyntax-only -Iinclude -xc -")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardError = true,
            };
            using (Process compiler = Process.Start(start))
            {
                System.Threading.Tasks.Task<string> objections = compiler.StandardError.ReadToEndAsync();
                compiler.StandardInput.WriteLine("#include <stddef.h>\n#include <tickline.h>");
                foreach (string claim in claims) compiler.StandardInput.WriteLine($"_Static_assert({claim}, \"{claim}\");");
                compiler.StandardInput.Close();
                compiler.WaitForExit();
                return compiler.ExitCode == 0 ? "" : "refused: " + objections.Result;
            }
        }
    }
}
