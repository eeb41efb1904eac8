using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Tickline
{
    /// <summary>Field descriptions for the library, whose refusals by index become refusals by name.</summary>
    internal sealed class NamedFields<TField>
    {
        private readonly List<TField> fields = new List<TField>();
        private readonly List<string> names = new List<string>();

        public uint Count => (uint)fields.Count;

        public void Add(string name, TField field)
        {
            names.Add(name);
            fields.Add(field);
        }

        public string NameAt(int index) => names[index];

        public TField[] ToArray() => fields.ToArray();

        public void Check(int status)
        {
            if (status >= 0) return;
            string message = Library.LastError;
            string named = Regex.Replace(message, @"fields\[(\d+)\]", NameOf);
            if (named != message) throw new ArgumentException(named + ".");
            throw new TicklineException((Status)status, message);
        }

        private string NameOf(Match index) => NameAt(int.Parse(index.Groups[1].Value, CultureInfo.InvariantCulture));
    }
}
