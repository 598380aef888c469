/** Squares side by side, as GeoJSON with these properties. */
export function squares(...properties) {
  const ring = (x) => [
    [x, 0],
    [x + 1, 0],
    [x + 1, 1],
    [x, 1],
    [x, 0],
  ];
  return {
    type: 'FeatureCollection',
    features: properties.map((each, x) => ({
      type: 'Feature',
      properties: each,
      geometry: { type: 'Polygon', coordinates: [ring(x)] },
    })),
  };
}
