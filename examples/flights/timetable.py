"""A generated timetable. The cities and the airlines' names are real; no flight or fare is."""

import math
import random
import sqlite3
from collections.abc import Iterator
from itertools import permutations

# Latitude, longitude, and hours behind Eastern time.
CITIES = {
    "Atlanta": (33.6, -84.4, 0),
    "Baltimore": (39.2, -76.7, 0),
    "Boston": (42.4, -71.0, 0),
    "Charlotte": (35.2, -80.9, 0),
    "Chicago": (42.0, -87.9, 1),
    "Dallas": (32.9, -97.0, 1),
    "Denver": (39.9, -104.7, 2),
    "Detroit": (42.2, -83.4, 0),
    "Houston": (30.0, -95.3, 1),
    "Las Vegas": (36.1, -115.2, 3),
    "Los Angeles": (33.9, -118.4, 3),
    "Miami": (25.8, -80.3, 0),
    "Minneapolis": (44.9, -93.2, 1),
    "New York": (40.6, -73.8, 0),
    "Orlando": (28.4, -81.3, 0),
    "Philadelphia": (39.9, -75.2, 0),
    "Phoenix": (33.4, -112.0, 2),
    "San Francisco": (37.6, -122.4, 3),
    "Seattle": (47.4, -122.3, 3),
    "Washington": (38.9, -77.0, 0),
}
AIRLINES = ("Alaska", "American", "Delta", "Frontier", "JetBlue", "Southwest", "Spirit", "United")
_PERIODS = {"morning": (5, 12), "afternoon": (12, 17), "evening": (17, 21), "night": (21, 29)}
_SCHEMA = """
CREATE TABLE flights (
    airline TEXT, number INTEGER, origin TEXT, destination TEXT,
    idle_weekday INTEGER,  -- on which it does not fly; Monday is 0
    period TEXT,
    departs INTEGER, arrives INTEGER,  -- local minutes from the midnight before it departs
    minutes INTEGER, stops TEXT,
    fare INTEGER  -- dollars, one way in economy
);
CREATE INDEX routes ON flights (origin, destination);
CREATE TABLE cabins (cabin TEXT PRIMARY KEY, factor INTEGER);
INSERT INTO cabins VALUES ('economy', 1), ('business', 2), ('first', 3);
"""


def generated_timetable() -> sqlite3.Connection:
    """The same on every run: each airline flies each route once in each part of the day."""
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    database.executescript(_SCHEMA)
    database.executemany(f"INSERT INTO flights VALUES ({', '.join('?' * 11)})", _flights())
    return database


def _flights() -> Iterator[tuple[object, ...]]:
    draw = random.Random(1992)
    for route, (origin, destination) in enumerate(permutations(CITIES, 2)):
        (y, x, behind), (to_y, to_x, to_behind) = CITIES[origin], CITIES[destination]
        miles = math.hypot(69 * (y - to_y), 55 * (x - to_x))
        for airline in AIRLINES:
            for turn, (period, (first, last)) in enumerate(_PERIODS.items()):
                departs = draw.randrange(60 * first, 60 * last, 5) % (24 * 60)
                layover = draw.choice((0, 0, draw.randrange(60, 150, 5)))
                minutes = 5 * round(miles / 40) + draw.randrange(35, 60, 5) + layover
                arrives = departs + minutes + 60 * (behind - to_behind)
                fare = round((60 + miles / 12) * draw.uniform(0.6, 1.7))
                identity = airline, 100 + 4 * route + turn, origin, destination
                times = draw.randrange(7), period, departs, arrives, minutes
                yield *identity, *times, "one stop" if layover else "nonstop", fare
