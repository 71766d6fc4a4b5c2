// Nobody can scroll a projector, so a slide that is too tall, as with long names, shrinks to fit.

const SMALLEST_ZOOM = 0.3;
const isProjector = matchMedia("(width >= 44rem)");

function fitSlide() {
  const slide = document.querySelector(".slide");
  if (slide.style.zoom) slide.style.zoom = "";
  const overflows = () => isProjector.matches && document.documentElement.scrollHeight > innerHeight;
  for (let zoom = 0.95; zoom >= SMALLEST_ZOOM && overflows(); zoom -= 0.05) slide.style.zoom = zoom;
}

fitSlide();
addEventListener("resize", fitSlide);
document.addEventListener("htmx:afterSwap", fitSlide);
