namespace Tickline.Tests
{
    internal static class Program
    {
        private static int Main(string[] args) => args.Length == 1 && args[0] == "--no-library" ? EditorTests.ReportMissingLibrary() : Runner.Run(args);
    }
}
