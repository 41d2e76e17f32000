//! The playground's first module. It draws no files, and so needs no font and no encoders.

#![no_main]

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    thawbeam_web::engine::serve(None);
}
