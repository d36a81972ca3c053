/** @param {string} city */
async function main(city) {
  const found = await getJson(
    'https://geocoding-api.open-meteo.com/v1/search',
    { name: city, count: '1' },
  );
  const place = found.results?.[0];
  if (!place) throw new Error(`No place is named ${city}.`);

  const { current } = await getJson('https://api.open-meteo.com/v1/forecast', {
    latitude: place.latitude,
    longitude: place.longitude,
    current: 'temperature_2m,wind_speed_10m',
  });
  return {
    place: [place.name, place.country].filter(Boolean).join(', '),
    celsius: current.temperature_2m,
    wind_kmh: current.wind_speed_10m,
    source: 'Open-Meteo.com (CC BY 4.0)',
  };
}

/**
 * @param {string} url
 * @param {Record<string, string>} query
 */
async function getJson(url, query) {
  const response = await fetch(`${url}?${new URLSearchParams(query)}`);
  if (!response.ok) throw new Error(`Open-Meteo answered ${response.status}.`);
  return response.json();
}
