using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

namespace Tickline.Compat
{
    /// <summary>Lists what an assembly offers to programs and to saved scenes, one fact a line.</summary>
    internal static class ListApi
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        private static void Main(string[] arguments)
        {
            // The raw layer is the header, name for name, and has the header's baseline.
            IEnumerable<Type> types = Assembly.LoadFrom(arguments[0]).GetExportedTypes().Where(type => type.Namespace != "Tickline.Native");
            foreach (string fact in types.SelectMany(Facts)) Console.WriteLine(fact);
        }

        private static IEnumerable<string> Facts(Type type)
        {
            string name = $"{type.Namespace}.{Name(type)}";
            yield return $"{(type.IsValueType ? "value" : "reference")} {name}{Constraints(type.GetGenericArguments())}";
            if (type.IsEnum) yield return $"base {name}: {Name(type.GetEnumUnderlyingType())}";
            else foreach (Type face in type.GetInterfaces().Where(face => face.IsVisible)) yield return $"base {name}: {Name(face)}";
            if (type.IsInterface || type.GetConstructors(Declared).Any(one => !type.IsSealed && Access(one) != null))
            {
                IEnumerable<string> required = type.GetMethods(Declared).Where(one => one.IsAbstract).Select(one => one.Name);
                yield return $"derivable {name} {{{string.Join(", ", required.Order(StringComparer.Ordinal))}}}";
            }
            // Its bases' members count as its own, so that one may move up into a base.
            for (Type owner = type; owner?.Assembly == type.Assembly; owner = owner.BaseType)
            {
                if (owner.IsClass && owner.BaseType != typeof(object)) yield return $"base {name}: {Name(owner.BaseType)}";
                foreach (string fact in owner.GetFields(Declared).SelectMany(field => Facts(name, field))) yield return fact;
                IEnumerable<MethodBase> methods = owner.GetMethods(Declared).Where(one => one.GetBaseDefinition().DeclaringType == one.DeclaringType);
                if (owner == type) methods = methods.Concat(type.GetConstructors(Declared));
                foreach (string fact in methods.SelectMany(method => Facts(name, method))) yield return fact;
            }
        }

        private static IEnumerable<string> Facts(string owner, FieldInfo field)
        {
            string kind = Name(field.FieldType);
            if ((field.IsPublic || field.IsFamily) && !field.IsSpecialName)
            {
                string value = field.DeclaringType.IsEnum ? $" = {Text(field.GetRawConstantValue())}" : "";
                string access = field.IsPublic ? "" : "protected ";
                yield return $"{access}{(field.IsLiteral ? "const" : field.IsStatic ? "static" : "field")} {owner}.{field.Name}: {kind}{value}";
                if (!field.IsInitOnly && !field.IsLiteral) yield return $"{access}writable {owner}.{field.Name}";
            }
            else if (!Attributes(field, "SerializeField").Any())
            {
                yield break;
            }
            if (field.IsStatic || field.IsInitOnly || Attributes(field, "NonSerializedAttribute").Any() || !IsSavedInScenes(field.DeclaringType)) yield break;
            IEnumerable<object> formerNames = Attributes(field, "FormerlySerializedAsAttribute").Select(one => one.ConstructorArguments[0].Value);
            foreach (object name in formerNames.Append(field.Name)) yield return $"serialized {owner}.{name}: {kind}";
        }

        private static IEnumerable<string> Facts(string owner, MethodBase method)
        {
            if (Access(method) is not string access) yield break;
            string name = $"{owner}.{method.Name}{(method.IsGenericMethod ? Constraints(method.GetGenericArguments()) : "")}";
            string result = method is MethodInfo info ? Name(info.ReturnType) : "new";
            string kind = Attributes(method, "ExtensionAttribute").Any() ? "extension" : method.IsStatic ? "static" : "method";
            ParameterInfo[] parameters = method.GetParameters();
            // A compiled call names every parameter, and a written one may use their names.
            string signature = $"{name}({string.Join(", ", parameters.Select(one => $"{(one.IsOut ? "out " : one.IsIn ? "in " : "")}{Name(one.ParameterType)} {one.Name}"))})";
            yield return $"{access}{kind} {signature} -> {result}";
            if (method.IsVirtual && !method.IsFinal) yield return $"virtual {signature}";
            foreach (ParameterInfo one in parameters.Where(one => one.IsOptional)) yield return $"optional {name}/{parameters.Length} {one.Name} = {Text(one.RawDefaultValue)}";
        }

        private static string Access(MethodBase method) => method.IsPublic ? "" : method.IsFamily || method.IsFamilyOrAssembly ? "protected " : null;

        private static bool IsSavedInScenes(Type type) =>
            type != null && (type.Namespace == "UnityEngine" || (type != typeof(object) && type != typeof(ValueType) && (Attributes(type, "SerializableAttribute").Any() || IsSavedInScenes(type.BaseType))));

        private static IEnumerable<CustomAttributeData> Attributes(MemberInfo member, string name) =>
            member.CustomAttributes.Where(one => one.AttributeType.Name == name);

        private static string Text(object value) => Convert.ToString(value ?? "default", CultureInfo.InvariantCulture);

        private static string Constraints(Type[] parameters) => string.Concat(parameters.Select(one =>
            $"[{string.Join(", ", one.GetGenericParameterConstraints().Select(Name).Prepend(Text((int)one.GenericParameterAttributes)))}]"));

        private static string Name(Type type)
        {
            if (type.HasElementType) return Name(type.GetElementType()) + (type.IsArray ? "[]" : type.IsPointer ? "*" : "&");
            if (type.IsGenericParameter) return $"T{type.GenericParameterPosition}";
            string name = (type.IsNested ? Name(type.DeclaringType) + "." : "") + type.Name.Split('`')[0];
            return type.IsGenericType ? $"{name}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : name;
        }
    }
}
