//! The npm package's module. The playground loads it to save a picture.

#![no_main]

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    thawbeam_web::engine::serve(Some(thawbeam_draw::Scene::picture));
}
