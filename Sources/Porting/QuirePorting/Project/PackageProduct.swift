/// A product of a Swift package that a target uses.
struct PackageProduct {
  enum Origin: Equatable {
    /// `requirement` is the manifest's spelling of the versions.
    case remote(url: String, requirement: String)
    case local(Path)

    /// What the package manager calls the package.
    var identity: String {
      switch self {
      case .remote(let url, _):
        (url.split { "/:".contains($0) }.last ?? "").replacing(/\.git$/, with: "").description
      case .local(let path): path.name
      }
    }
  }

  let name: String
  let origin: Origin

  static func all(of target: Target) throws -> [PackageProduct] {
    let project: Project = target.project
    let linked: [Project.Object] = target.buildFiles(in: "PBXFrameworksBuildPhase")
      .compactMap { project.object($0["productRef"]) }
    var seen: Set<String> = []
    return try (project.objects("packageProductDependencies", of: target.object) + linked)
      .compactMap { product in
        guard let name: String = product["productName"], seen.insert(name).inserted else {
          return nil
        }
        let package: Project.Object? = project.object(product["package"])
        guard let package, let url: String = package["repositoryURL"] else {
          return PackageProduct(
            name: name, origin: .local(try localPackage(with: name, in: project)))
        }
        return PackageProduct(
          name: name, origin: .remote(url: url, requirement: try requirement(of: package, at: url)))
      }
  }

  private static func requirement(of package: Project.Object, at url: String) throws -> String {
    let fields: [String: String] = package.fields["requirement"] as? [String: String] ?? [:]
    func value(_ key: String) throws -> String {
      guard let value: String = fields[key] else {
        throw PortError("The project gives no version for \(url). Choose one in Xcode.")
      }
      return value.literal
    }
    return switch fields["kind"] {
    case "upToNextMinorVersion": ".upToNextMinor(from: \(try value("minimumVersion")))"
    case "versionRange": "\(try value("minimumVersion"))..<\(try value("maximumVersion"))"
    case "exactVersion": "exact: \(try value("version"))"
    case "branch": "branch: \(try value("branch"))"
    case "revision": "revision: \(try value("revision"))"
    default: "from: \(try value("minimumVersion"))"
    }
  }

  /// Xcode does not record which local package has a product, so this looks in their manifests.
  private static func localPackage(with product: String, in project: Project) throws -> Path {
    let declared: [Path] = project.objects(ofKind: "XCLocalSwiftPackageReference")
      .compactMap { $0["relativePath"].flatMap { project.folder.appending($0).onDisk } }
    let inGroups: [Path] = project.locations.values.sorted().flatMap { [$0] + $0.children }
    let library: Regex<(Substring, Substring)> = /\.library\(\s*name:\s*"([^"]*)"/
    let found: Path? = (declared + inGroups).first { folder in
      let manifest: String? = try? folder.appending("Package.swift").lines().joined()
      return manifest?.matches(of: library).contains { $0.1 == product } == true
    }
    guard let folder: Path = found ?? declared.first(where: { $0.name == product }) else {
      throw PortError(
        "No local package of the project has the product '\(product)'. Check that its folder is here."
      )
    }
    return folder
  }
}
