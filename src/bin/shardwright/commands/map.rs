//! `map`: the world in a browser, or as a picture.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use shardwright::content::Rect;
use shardwright::map_view::{Loaded, MapView};
use shardwright::world::Store;
use shardwright_map::{Picture, Publisher, Server};
use shardwright_text::{Batch, read_if_present, resolve_path};

use crate::arguments::{SourceArgs, WorldArgs};
use crate::diagnostics::print_brief;
use crate::failure::{Failure, Outcome, exit_code};
use crate::output::printable;
use crate::progress;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: SourceArgs,
    #[command(flatten)]
    world: WorldArgs,
    /// The port to listen on, at 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7468, conflicts_with = "png")]
    port: u16,
    /// Write a picture instead of serving the page
    #[arg(long, value_name = "FILE", help_heading = "Picture")]
    png: Option<PathBuf>,
    /// The facet to draw [default: the first that has something on it]
    #[arg(long, value_name = "NAME", requires = "png", help_heading = "Picture")]
    facet: Option<String>,
    /// Draw only this rectangle, both corners included
    #[arg(
        long,
        value_name = "X1,Y1,X2,Y2",
        requires = "png",
        allow_hyphen_values = true,
        help_heading = "Picture"
    )]
    area: Option<Rect>,
    /// Draw only the rectangle around the region of this name
    #[arg(
        long,
        value_name = "NAME",
        requires = "png",
        conflicts_with = "area",
        help_heading = "Picture"
    )]
    region: Option<String>,
    /// Pixels a tile: 1, 2, 4, 8, 16 or 32 [default: the most that stay within 2048 pixels]
    #[arg(long, value_name = "N", requires = "png", help_heading = "Picture")]
    scale: Option<u32>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments {
        sources,
        world,
        port,
        png,
        mut facet,
        mut area,
        region,
        scale,
    } = arguments;
    let mut view = view_of(sources, world)?;
    let Some(path) = png else {
        return serve(view, port);
    };

    let loaded = load_and_report(&mut view)?;
    if let Some(name) = region {
        let facets = loaded.content.facets();
        let named = facet.as_ref().map(|name| facets.require(name)).transpose();
        let named = named.map_err(Failure::Usage)?.map(|facet| facet.id);
        let zone = loaded.content.zone(&name, named).map_err(Failure::Usage)?;
        if let Some((first, hull)) = zone.first_hull() {
            facet = Some(facets.name(first).to_owned());
            area = Some(hull);
        }
    }
    let picture = Picture::new(&loaded.scene, facet.as_deref(), area, scale);
    let picture = picture.map_err(|cause| Failure::Usage(cause.to_string()))?;
    write(&picture, &path)?;
    let (width, height) = picture.size();
    writeln!(
        io::stdout(),
        "Wrote {}, {width}x{height} pixels",
        printable(&path.to_string_lossy())
    )?;
    Ok(exit_code(!loaded.is_complete))
}

fn view_of(sources: SourceArgs, world: WorldArgs) -> Result<MapView, Failure> {
    let names_sources = sources.names_sources();
    let names_world = world.names_world();
    let settings = world.applied_to(sources.settings()?);
    if names_world {
        Store::open(settings.world_file())?;
    }
    // Sources that are named have nothing to do with a world.db that happens to be there.
    let file = (names_world || !names_sources).then(|| settings.world_file().to_owned());
    Ok(MapView::new(settings, file, names_sources)?)
}

/// Loads for the first time, and says on standard error what is wrong.
fn load_and_report(view: &mut MapView) -> Result<Loaded, Failure> {
    let spinner = progress::spinner("Reading");
    let loaded = view.load()?;
    drop(spinner);
    print_brief(
        &loaded.content,
        &loaded.content.diagnostics,
        &loaded.settings,
    );
    for warning in &loaded.warnings {
        anstream::eprintln!("warning: {}", printable(warning));
    }
    Ok(loaded)
}

pub(super) fn write(picture: &Picture, path: &Path) -> Result<(), Failure> {
    let describe = |cause: io::Error| format!("cannot write {}: {cause}", path.display());
    // A slip such as `--png world.db` must not cost a world or a source, even by way of a link.
    let resolved = resolve_path(path);
    if path.is_file()
        && !resolved
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    {
        return Err(Failure::Usage(format!(
            "{} exists and is not a .png file; name another",
            path.display()
        )));
    }
    let mut bytes = Vec::new();
    picture
        .write(&mut bytes)
        .map_err(describe)
        .map_err(Failure::Failed)?;
    // A pipe or a device has nothing to lose, and cannot be replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes)
            .map_err(describe)
            .map_err(Failure::Usage);
    }
    if !resolved.parent().is_some_and(Path::is_dir) {
        return Err(Failure::Usage(describe(ErrorKind::NotFound.into())));
    }
    let read = read_if_present(path)
        .map_err(describe)
        .map_err(Failure::Usage)?;
    let mut batch = Batch::default();
    batch.replace(path, read, &bytes);
    batch
        .commit()
        .map_err(|error| Failure::Usage(error.to_string()))?;
    Ok(())
}

fn serve(mut view: MapView, port: u16) -> Outcome {
    let server = Server::bind(port).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => Failure::Usage(format!(
            "port {port} is in use; name another with `--port`, or 0 for any"
        )),
        _ => Failure::Usage(format!("cannot listen on port {port}: {cause}")),
    })?;
    let loaded = load_and_report(&mut view)?;
    let publisher = Publisher::new(loaded.scene);
    writeln!(
        io::stdout(),
        "The map is at http://{}/ (Ctrl+C stops it)",
        server.address()?
    )?;
    let for_changes = publisher.clone();
    std::thread::spawn(move || view.follow(&for_changes));
    server
        .serve(&publisher)
        .map_err(|cause| Failure::Failed(format!("the map's server stopped: {cause}")))?;
    Ok(ExitCode::SUCCESS)
}
