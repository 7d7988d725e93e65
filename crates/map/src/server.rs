//! The HTTP server. It only reads, listens on loopback, and has no file to give but its own page.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use axum::extract::{Query, Request, State};
use axum::http::header::{CONTENT_TYPE, HOST};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::watch;

use crate::Scene;
use crate::api::{self, Answer};
use crate::draw::Canvas;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// The scene on show. As JSON it is the status that the page polls for.
#[derive(Clone, Serialize)]
struct Shown {
    /// Tells this scene from every other.
    revision: u32,
    /// Why there is no newer one.
    #[serde(rename = "fault")]
    out_of_date: Option<String>,
    #[serde(skip)]
    scene: Arc<Scene>,
}

/// A map that has its port and is ready to serve.
pub struct Server {
    listener: TcpListener,
}

/// Gives a [`Server`] its scenes. Open pages follow.
#[derive(Clone)]
pub struct Publisher(watch::Sender<Shown>);

impl Publisher {
    /// A publisher that shows this scene first.
    pub fn new(scene: Scene) -> Publisher {
        // A page that outlives its server must not take the next server's scene for the one it has.
        let revision = RandomState::new().hash_one(()) as u32;
        Publisher(watch::Sender::new(Shown {
            revision,
            out_of_date: None,
            scene: Arc::new(scene),
        }))
    }

    /// Shows another scene.
    pub fn publish(&self, scene: Scene) {
        let revision = self.0.borrow().revision.wrapping_add(1);
        self.0.send_replace(Shown {
            revision,
            out_of_date: None,
            scene: Arc::new(scene),
        });
    }

    /// Keeps the scene on show, and says why it is out of date.
    pub fn report(&self, reason: String) {
        self.0.send_modify(|shown| shown.out_of_date = Some(reason));
    }
}

impl Server {
    /// Takes a port on the loopback address; for 0, any free one.
    pub fn bind(port: u16) -> io::Result<Server> {
        Ok(Server {
            listener: TcpListener::bind((Ipv4Addr::LOCALHOST, port))?,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Shows a publisher's scenes until the process ends.
    pub fn serve(self, publisher: &Publisher) -> io::Result<()> {
        let router = Router::new()
            .route("/api/status", get(status))
            .route("/api/overview", answer(api::overview, Json))
            .route("/api/labels", answer(api::labels, Json))
            .route("/api/inspect", answer(api::inspect, Json))
            .route("/api/search", answer(api::search, Json))
            .route("/api/tile.png", answer(api::tile, as_png))
            .route("/api/icon.png", answer(api::legend_icon, as_png))
            .fallback(get(page))
            .layer(middleware::from_fn(guard))
            .with_state(publisher.0.subscribe());
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(rayon::current_num_threads())
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|tcp| {
                // Without this, the end of a picture can wait 40 ms for an acknowledgement. It is
                // only slower if this fails.
                let _ = tcp.set_nodelay(true);
            });
            axum::serve(listener, router).await
        })
    }
}

async fn status(State(shown): State<watch::Receiver<Shown>>) -> Json<Shown> {
    Json(shown.borrow().clone())
}

/// A route that asks the scene on show, on a thread that may take its time.
fn answer<Q, T, R>(
    ask: fn(&Scene, Q) -> Answer<T>,
    present: fn(T) -> R,
) -> MethodRouter<watch::Receiver<Shown>>
where
    Q: DeserializeOwned + Send + 'static,
    T: 'static,
    R: IntoResponse + 'static,
{
    get(
        move |State(shown): State<watch::Receiver<Shown>>, Query(question): Query<Q>| async move {
            let scene = shown.borrow().scene.clone();
            tokio::task::spawn_blocking(move || respond(&scene, ask(&scene, question).map(present)))
                .await
                .unwrap_or_else(server_error)
        },
    )
}

fn respond(scene: &Scene, answer: Answer<impl IntoResponse>) -> Response {
    // Only afterwards is it known whether the answer came from whole files.
    if let Err(cause) = scene.check_terrain() {
        return (StatusCode::SERVICE_UNAVAILABLE, cause.to_string()).into_response();
    }
    match answer {
        Ok(answer) => answer.into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    }
}

fn as_png(canvas: Canvas) -> Response {
    match canvas.to_png() {
        Ok(bytes) => ([(CONTENT_TYPE, "image/png")], bytes).into_response(),
        Err(error) => server_error(error),
    }
}

fn server_error(error: impl ToString) -> Response {
    (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response()
}

async fn page(uri: Uri) -> Response {
    let name = if uri.path() == "/" {
        "index.html"
    } else {
        uri.path().trim_start_matches('/')
    };
    let Some(file) = PAGE.get_file(name) else {
        return (
            StatusCode::NOT_FOUND,
            "there is no such page; the map is at /",
        )
            .into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    ([(CONTENT_TYPE, kind)], file.contents()).into_response()
}

/// Refuses a request for another host, which is how a web site would read the map by pointing its
/// name at loopback. Any port will do, so that the map works through a tunnel.
async fn guard(request: Request, next: Next) -> Response {
    let mut response = if is_addressed_to_loopback(&request) {
        next.run(request).await
    } else {
        (
            StatusCode::FORBIDDEN,
            "this map answers only requests addressed to 127.0.0.1 or localhost",
        )
            .into_response()
    };
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

fn is_addressed_to_loopback(request: &Request) -> bool {
    let header = request.headers().get(HOST);
    let authority = header.and_then(|host| Authority::try_from(host.as_bytes()).ok());
    // A request can name its host a second time, in its first line.
    authority.is_some_and(|authority| is_loopback(authority.host()))
        && request.uri().host().is_none_or(is_loopback)
}

fn is_loopback(host: &str) -> bool {
    ["127.0.0.1", "localhost", "[::1]"]
        .iter()
        .any(|name| host.eq_ignore_ascii_case(name))
}
