// How a program in C# is built and run: with .NET or with Mono, whichever it was written for.
import { pathWord } from '../../platform.js';
import type { Machine, Source, Steps } from './steps.js';

const MAIN = /\bstatic\s+(?:[\w<>.]+\s+){1,3}Main\s*\(/;
/** Since C# 9, a program may start with statements that are in no class. */
const TOP_LEVEL = /^(?:var|await|if|while|new|return|Console)\b/m;
export const CSHARP_ENTRY = new RegExp(`${MAIN.source}|${TOP_LEVEL.source}`, 'm');

const TEST_LIBRARY = /^using (Xunit|NUnit|Microsoft\.VisualStudio\.TestTools)/m;
const FOLDER = '.client';

/** The student's own project may name a version of .NET that would have to be fetched. */
function projectOf(paths: readonly string[], hasImplicitUsings: boolean): string {
  const escaped = (path: string): string =>
    path.replace(
      /[^\w./\x80-\uffff]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, '0')}`,
    );
  return `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <ImplicitUsings>${hasImplicitUsings ? 'enable' : 'disable'}</ImplicitUsings>
    <GenerateAssemblyInfo>false</GenerateAssemblyInfo>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup>${paths.map((path) => `<Compile Include="../${escaped(path)}" />`).join('')}</ItemGroup>
</Project>
`;
}

export function csharp(
  main: Source,
  sources: readonly Source[],
  files: readonly Source[],
  { has }: Machine,
): Steps {
  const own = sources.filter(
    (source) =>
      source === main || !(CSHARP_ENTRY.test(source.text) || TEST_LIBRARY.test(source.text)),
  );
  const paths = own.map(({ path }) => path);
  const projects = files
    .flatMap(({ path, text }) => (path.endsWith('.csproj') ? [text] : []))
    .join();
  const hasImplicitUsings =
    /<ImplicitUsings>\s*(enable|true)/i.test(projects) ||
    !own.some(({ text }) => text.includes('using System;'));
  const isForDotnet =
    projects.includes('Microsoft.NET.Sdk') || hasImplicitUsings || !MAIN.test(main.text);
  if (!isForDotnet && (has('mcs') || !has('dotnet'))) {
    return {
      build: `mcs -out:client.exe ${paths.map(pathWord).join(' ')}`,
      run: 'mono client.exe',
    };
  }
  return {
    project: { path: `${FOLDER}/client.csproj`, text: projectOf(paths, hasImplicitUsings) },
    build: `DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 dotnet build ${FOLDER} -o ${FOLDER}/out --source ${FOLDER} -nodeReuse:false -p:UseSharedCompilation=false`,
    run: `dotnet ${FOLDER}/out/client.dll`,
  };
}
